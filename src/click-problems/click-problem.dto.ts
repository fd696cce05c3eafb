import { ApiProperty, ApiPropertyOptional, IntersectionType, PickType } from '@nestjs/swagger';
import { RangeDto } from '../day-close/range.dto.js';
import { BooleanField, ChoiceField, TextField } from '../platform/http/fields.js';
import { PageOf, PageQuery } from '../platform/http/page.js';
import { PROBLEM_KINDS, type ProblemKind } from './problem-kind.js';
import { type Status, STATUSES } from './problem-status.entity.js';

const text = { type: String, nullable: true };

export class ClickProblemsQuery extends IntersectionType(RangeDto, PageQuery) {
  @ChoiceField(STATUSES, { optional: true, description: 'open includes reopened ones.' }) status?: Status;
  @BooleanField({ optional: true, description: 'Adds clicks by day.' }) trend?: boolean;
}

export class SetStatusDto {
  @ChoiceField(STATUSES, { example: 'fixed' }) status!: Status;
  @TextField({ max: 1000, min: 0, optional: true, nullable: true, example: 'Fixed in release 4.2' }) note?:
    string | null;
}

export class ProblemElementDto {
  @ApiProperty({ ...text, example: 'button' }) tag!: string | null;
  @ApiProperty({ ...text, example: 'Apply coupon' }) text!: string | null;
  @ApiProperty(text) elementId!: string | null;
  @ApiProperty(text) area!: string | null;
  @ApiProperty(text) track!: string | null;
}

class ProblemOnDayDto {
  @ApiProperty({ format: 'date' }) day!: string;
  @ApiProperty() clicks!: number;
  @ApiProperty() visitors!: number;
}

export class ShareDto {
  @ApiProperty(text) value!: string | null;
  @ApiProperty() clicks!: number;
}

export class ClickProblemDto {
  @ApiProperty({ format: 'uuid' }) id!: string;
  @ApiProperty({ enum: PROBLEM_KINDS }) kind!: ProblemKind;
  @ApiProperty({ ...text, description: 'The page with most of its clicks.' }) path!: string | null;
  @ApiProperty() pageCount!: number;
  @ApiProperty() element!: ProblemElementDto;
  @ApiProperty() clicks!: number;
  @ApiProperty() visitors!: number;
  @ApiProperty({ enum: STATUSES }) status!: Status;
  @ApiProperty({ description: 'It was marked fixed, and has happened since.' }) reopened!: boolean;
  @ApiProperty(text) note!: string | null;
  @ApiPropertyOptional({ type: [ProblemOnDayDto], description: 'The days on which it happened.' })
  trend?: ProblemOnDayDto[];
}

export class ClickProblemPageDto extends PageOf(ClickProblemDto) {
  @ApiProperty({ format: 'date' }) from!: string;
  @ApiProperty({ format: 'date' }) to!: string;
  @ApiProperty() exact!: boolean;
  @ApiProperty({ type: [String] }) notes!: string[];
}

export class ClickProblemDetailsDto extends ClickProblemDto {
  @ApiProperty({ format: 'date', description: 'Whatever the range.' }) firstDay!: string;
  @ApiProperty({ format: 'date', description: 'Whatever the range.' }) lastDay!: string;
  @ApiProperty({ ...text, description: 'The commonest error message of the last day that had one.' }) message!:
    string | null;
  @ApiProperty({ type: [ShareDto] }) pages!: ShareDto[];
  @ApiProperty({ type: [ShareDto] }) browsers!: ShareDto[];
  @ApiProperty({ type: [ShareDto] }) devices!: ShareDto[];
}

export class ProblemStatusDto extends PickType(ClickProblemDto, ['id', 'status', 'note', 'reopened']) {}
