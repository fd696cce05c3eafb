import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';
import { PROBLEM_KINDS } from '../../click-problems/problem-kind.js';
import { DROP_REASONS, type DropReason } from '../drops.js';
import { ElementDto, RevenueDto } from '../events.dto.js';
import { EVENT_TYPES, type SentEvent } from '../wire/sent-event.js';

class DroppedDto {
  @ApiProperty({ enum: DROP_REASONS }) reason!: DropReason;
  @ApiProperty() count!: number;
  @ApiProperty() lastAt!: Date;
  @ApiProperty({ description: 'What happened and what to do. It may name a host that a sender chose.' })
  message!: string;
}

export class WarningDto {
  @ApiProperty({ enum: ['untrusted_proxy', 'proxy_hides_visitors'] }) code!: 'untrusted_proxy' | 'proxy_hides_visitors';
  @ApiProperty({ description: 'What is wrong, with the fix.' }) message!: string;
}

class MatchedRuleDto {
  @ApiProperty({ format: 'uuid' }) id!: string;
  @ApiProperty() name!: string;
}

class MatchedStepDto {
  @ApiProperty({ format: 'uuid' }) funnelId!: string;
  @ApiProperty({ description: "The funnel's name." }) name!: string;
  @ApiProperty({ description: 'Counted from 1.' }) step!: number;
}

/** As it would have been stored, without its absent fields. */
export class TestEventDto {
  @ApiProperty() at!: Date;
  @ApiProperty({ enum: EVENT_TYPES }) type!: SentEvent['type'];
  @ApiPropertyOptional() host?: string;
  @ApiPropertyOptional() path?: string;
  @ApiPropertyOptional() query?: string;
  @ApiPropertyOptional() source?: string;
  @ApiPropertyOptional() element?: ElementDto;
  @ApiPropertyOptional({ enum: PROBLEM_KINDS }) kind?: SentEvent['kind'];
  @ApiPropertyOptional() message?: string;
  @ApiPropertyOptional() name?: string;
  @ApiPropertyOptional({ type: 'object', additionalProperties: { type: 'string' } }) props?: Record<string, string>;
  @ApiPropertyOptional() revenue?: RevenueDto;
  @ApiProperty({ type: [MatchedRuleDto], description: "Today's rules that match it." }) rules!: MatchedRuleDto[];
  @ApiProperty({ type: [MatchedStepDto], description: 'The steps that it can fill.' }) funnelSteps!: MatchedStepDto[];
}

export class InstallStatusDto {
  @ApiProperty({ description: 'For the head of every page.' }) snippet!: string;

  @ApiProperty({ type: Date, nullable: true, description: 'When the last counted event came, to the second.' })
  lastEventAt!: Date | null;

  @ApiProperty({ type: [WarningDto] }) warnings!: WarningDto[];
  @ApiProperty({ type: [DroppedDto], description: 'Of the last 7 days, the most first.' }) dropped!: DroppedDto[];
  @ApiProperty({ type: [TestEventDto], description: 'The last 50, newest first.' }) testEvents!: TestEventDto[];
}
