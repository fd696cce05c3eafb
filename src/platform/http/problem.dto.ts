import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';
import { PROBLEMS, type ProblemCode } from './problem.js';

class FieldErrorDto {
  @ApiProperty() field!: string;
  @ApiProperty() message!: string;
}

export class ProblemDto {
  @ApiProperty() type!: string;
  @ApiProperty() title!: string;
  @ApiProperty() status!: number;
  @ApiProperty({ enum: Object.keys(PROBLEMS), description: 'Stable: branch on this.' }) code!: ProblemCode;
  @ApiProperty({ description: 'What went wrong and what to do about it.' }) detail!: string;
  @ApiPropertyOptional({ type: [FieldErrorDto], description: 'With `invalid_input`.' }) errors?: FieldErrorDto[];
}
