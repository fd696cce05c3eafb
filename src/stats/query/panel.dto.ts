import { ApiPropertyOptional } from '@nestjs/swagger';
import { ProblemDto } from '../../platform/http/problem.dto.js';
import { QueryResultDto } from './query.dto.js';

/** It has one of the two. */
export class PanelDto {
  @ApiPropertyOptional() answer?: QueryResultDto;
  @ApiPropertyOptional({ description: '`not_kept` or `missing_reference`.' }) refusal?: ProblemDto;
}
