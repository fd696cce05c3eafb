import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';
import { PROBLEMS, type ProblemCode } from './problem.js';

class FieldErrorDto {
  @ApiProperty() field!: string;
  @ApiProperty() message!: string;
}

class NearestFilterDto {
  @ApiProperty() field!: string;
  @ApiProperty() op!: string;
  @ApiProperty({ type: String, nullable: true }) value!: string | null;
}

class NearestQuestionDto {
  @ApiProperty({ type: [String] }) groupBy!: string[];
  @ApiProperty({ type: [NearestFilterDto] }) filters!: NearestFilterDto[];
  @ApiPropertyOptional({ format: 'date' }) from?: string;
  @ApiPropertyOptional({ format: 'date' }) to?: string;
}

export class ProblemDto {
  @ApiProperty() type!: string;
  @ApiProperty() title!: string;
  @ApiProperty() status!: number;
  @ApiProperty({ enum: Object.keys(PROBLEMS), description: 'Stable: branch on this.' }) code!: ProblemCode;
  @ApiProperty({ description: 'What went wrong and what to do about it.' }) detail!: string;
  @ApiPropertyOptional({ type: [FieldErrorDto], description: 'With `invalid_input`.' }) errors?: FieldErrorDto[];
  @ApiPropertyOptional({ description: 'With `not_kept`: why.' }) reason?: string;

  @ApiPropertyOptional({ type: [NearestQuestionDto], description: 'With `not_kept`: what can be asked instead.' })
  nearest?: NearestQuestionDto[];
}
