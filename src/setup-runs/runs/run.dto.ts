import { ApiProperty } from '@nestjs/swagger';
import { IdField, InstantField, TextField } from '../../platform/http/fields.js';
import { PageOf, PageQuery } from '../../platform/http/page.js';
import { Actor } from '../recording/actor.js';
import { type Action, ACTIONS } from '../recording/change.js';
import { UndoReportDto } from '../undo/undo.dto.js';
import { RUN_TYPES, type RunType } from './setup-run.entity.js';

export class StartRunDto {
  @TextField({ max: 200, description: 'The task, as its person would know it.', example: 'Track the checkout' })
  label!: string;
}

export class RunsQuery extends PageQuery {
  @InstantField({ optional: true }) since?: Date;
  @InstantField({ optional: true }) until?: Date;
  @IdField({ optional: true }) connectionId?: string;
}

export class RunDto {
  @ApiProperty({ format: 'uuid' }) id!: string;
  @ApiProperty({ format: 'uuid' }) projectId!: string;
  @ApiProperty({ example: 'Track the checkout' }) label!: string;
  @ApiProperty({ enum: RUN_TYPES, description: 'A task, or the writes of an undo or a redo.' }) type!: RunType;
  @ApiProperty({ enum: ['open', 'undone'] }) status!: 'open' | 'undone';
  @ApiProperty() actor!: Actor;
  @ApiProperty() createdAt!: Date;
  @ApiProperty({ type: Date, nullable: true }) lastChangeAt!: Date | null;
  @ApiProperty() changeCount!: number;
  @ApiProperty({ example: 'Created 3 rules and 1 funnel' }) summary!: string;
  @ApiProperty({ type: String, format: 'uuid', nullable: true, description: 'The run that recorded its undo.' })
  undoneBy!: string | null;
}

export class RunPageDto extends PageOf(RunDto) {}

class FieldChangeDto {
  @ApiProperty({ example: 'conditions' }) field!: string;
  @ApiProperty({ type: String, nullable: true, example: 'text equals Buy' }) before!: string | null;
  @ApiProperty({ type: String, nullable: true, example: 'text equals Buy now' }) after!: string | null;
}

const itemState = { type: 'object', additionalProperties: true, nullable: true } as const;

export class ChangeDto {
  @ApiProperty({ example: 'rule' }) kind!: string;
  @ApiProperty({ format: 'uuid' }) itemId!: string;
  @ApiProperty({ example: 'Buy button' }) name!: string;
  @ApiProperty({ enum: ACTIONS }) action!: Action;
  @ApiProperty(itemState) before!: object | null;
  @ApiProperty(itemState) after!: object | null;
  @ApiProperty({ type: [FieldChangeDto], description: 'What it changed, in words.' }) fields!: FieldChangeDto[];
  @ApiProperty() createdAt!: Date;
  @ApiProperty() undone!: boolean;
}

export class RunDetailsDto extends RunDto {
  @ApiProperty({ type: [ChangeDto], description: 'Oldest first.' }) changes!: ChangeDto[];
  @ApiProperty({ type: String, nullable: true, description: 'With `limit`: where the next changes start.' })
  nextCursor!: string | null;
  @ApiProperty({
    type: UndoReportDto,
    nullable: true,
    description: 'The report of the undo that this run recorded, or else of the one that undid it.',
  })
  report!: UndoReportDto | null;
}

export class HistoryEntryDto extends ChangeDto {
  @ApiProperty({ example: 'conditions: text equals Buy → text equals Buy now' }) description!: string;
  @ApiProperty({ format: 'uuid' }) runId!: string;
  @ApiProperty() runLabel!: string;
  @ApiProperty() actor!: Actor;
}

export class HistoryPageDto extends PageOf(HistoryEntryDto) {}
