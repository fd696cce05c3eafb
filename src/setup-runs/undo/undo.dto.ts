import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';
import { BooleanField, IdField, InstantField, TextField } from '../../platform/http/fields.js';
import type { Loss } from '../items/item-kind.js';
import { Actor } from '../recording/actor.js';
import { type Outcome, OUTCOMES } from './plan/plan-undo.js';
import { type Reason, REASONS } from './plan/walk.js';

export class UndoRunDto {
  @BooleanField({ default: true, description: 'Only false commits.' })
  dryRun: boolean = true;

  @TextField({ max: 64, optional: true, description: "The preview's. Refuses the undo if it would now differ." })
  fingerprint?: string;

  @IdField({
    list: { min: 1, max: 10_000 },
    optional: true,
    description: 'Only these items; also retries skipped ones.',
  })
  items?: string[];
}

export class UndoChangesDto extends UndoRunDto {
  @IdField({ list: { min: 1, max: 1000 }, optional: true })
  runIds?: string[];

  @InstantField({ optional: true, description: "Instead of runIds: agents' changes from then on." })
  since?: Date;

  @InstantField({ optional: true })
  until?: Date;

  @IdField({ optional: true })
  connectionId?: string;
}

const anyValue = { nullable: true, oneOf: [{ type: 'string' }, { type: 'object' }, { type: 'array', items: {} }] };

export class SkippedFieldDto {
  @ApiProperty({ example: 'title' }) field!: string;
  @ApiProperty({ ...anyValue, example: 'Checkout' }) runValue!: unknown;
  @ApiProperty({ ...anyValue, example: 'Checkout (EU)' }) currentValue!: unknown;
  @ApiProperty({ description: '`runValue` in words.' }) runText!: string;
  @ApiProperty({ description: '`currentValue` in words.' }) currentText!: string;
}

export class UndoEntryDto {
  @ApiProperty({ example: 'widget' }) kind!: string;
  @ApiProperty({ format: 'uuid' }) itemId!: string;
  @ApiProperty({ example: 'Checkout (EU)' }) name!: string;
  @ApiProperty({ enum: OUTCOMES }) outcome!: Outcome;
  @ApiProperty({ enum: REASONS, nullable: true }) reason!: Reason | null;
  @ApiProperty({ description: 'What happens to the item and why, in a sentence.' }) message!: string;
  @ApiProperty({ type: [SkippedFieldDto], description: 'The fields in the way of a skipped change.' })
  fields!: SkippedFieldDto[];
  @ApiPropertyOptional({ format: 'uuid', description: 'The item that this one is a part of.' }) parentId?: string;
  @ApiPropertyOptional({ type: Actor, description: 'With a skip.' }) lastEditedBy?: Actor;
  @ApiPropertyOptional({ type: [String], description: 'Later runs that are in the way. Undo them together with this.' })
  laterRunIds?: string[];
}

class LossDto implements Loss {
  @ApiProperty({ example: 'funnel' }) kind!: string;
  @ApiProperty({ format: 'uuid' }) itemId!: string;
  @ApiPropertyOptional() days?: number;
  @ApiProperty() message!: string;
}

class OutcomeCountsDto implements Record<Outcome, number> {
  @ApiProperty() skipped!: number;
  @ApiProperty() partial!: number;
  @ApiProperty() restored!: number;
  @ApiProperty() reverted!: number;
  @ApiProperty() deleted!: number;
  @ApiProperty() unchanged!: number;
}

export class UndoReportDto {
  @ApiProperty({ description: 'If true, nothing has changed.' }) dryRun!: boolean;
  @ApiProperty() fingerprint!: string;
  @ApiProperty({ type: String, format: 'uuid', nullable: true, description: 'Undo this run to redo.' })
  undoRunId!: string | null;
  @ApiProperty({ description: 'The number of entries with each outcome.' }) counts!: OutcomeCountsDto;
  @ApiProperty({ type: [LossDto] }) losses!: LossDto[];
  @ApiProperty({ type: [UndoEntryDto], description: 'One per item, skips first.' }) entries!: UndoEntryDto[];
}
