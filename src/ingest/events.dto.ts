// These describe the route in OpenAPI. The checks themselves are in wire/.
import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';
import { PROBLEM_KINDS } from '../click-problems/problem-kind.js';
import { DROP_REASONS, type DropReason } from './drops.js';
import { MAX_EVENTS } from './wire/sent-batch.js';
import { EVENT_TYPES, MAX_PROPS, type SentElement, type SentEvent } from './wire/sent-event.js';

export class ElementDto implements SentElement {
  @ApiPropertyOptional({ type: String, nullable: true }) tag?: string | null;
  @ApiPropertyOptional({ type: String, nullable: true }) text?: string | null;
  @ApiPropertyOptional({ type: String, nullable: true }) elementId?: string | null;
  @ApiPropertyOptional({ type: String, nullable: true }) href?: string | null;
  @ApiPropertyOptional({ type: String, nullable: true, description: 'The nearest landmark.' }) area?: string | null;
  @ApiPropertyOptional({ type: String, nullable: true, description: 'The nearest data-track.' }) track?: string | null;
}

export class RevenueDto {
  @ApiProperty({ oneOf: [{ type: 'number' }, { type: 'string' }], description: 'Negative for a refund.' })
  amount!: number | string;

  @ApiProperty({ description: 'An ISO 4217 code.' }) currency!: string;
}

class SentEventDto implements SentEvent {
  @ApiProperty({ enum: EVENT_TYPES }) type!: SentEvent['type'];

  @ApiPropertyOptional({ description: 'The page. Only a custom event sent with an ingest key may have none.' })
  url?: string;

  @ApiPropertyOptional({ description: 'Only the host is kept, and only of a page view.' }) referrer?: string;
  @ApiPropertyOptional({ description: 'How long before sending it happened.' }) ageMs?: number;
  @ApiPropertyOptional({ description: 'Needed for a click or a problem.' }) element?: ElementDto;
  @ApiPropertyOptional({ enum: PROBLEM_KINDS, description: 'Needed for a problem.' }) kind?: SentEvent['kind'];
  @ApiPropertyOptional({ description: "A problem's error message." }) message?: string;
  @ApiPropertyOptional({ description: 'Needed for a custom event.' }) name?: string;

  @ApiPropertyOptional({
    type: 'object',
    maxProperties: MAX_PROPS,
    additionalProperties: { oneOf: [{ type: 'string' }, { type: 'number' }, { type: 'boolean' }] },
    description: 'Of a custom event.',
  })
  props?: SentEvent['props'];

  @ApiPropertyOptional({ description: 'Of a custom event.' }) revenue?: RevenueDto;
}

export class SendEventsDto {
  @ApiProperty({ format: 'uuid' }) projectId!: string;
  @ApiProperty({ type: [SentEventDto], maxItems: MAX_EVENTS }) events!: SentEventDto[];
  @ApiPropertyOptional({ description: 'Shows the events in the install status, and counts none.' }) test?: boolean;
  @ApiPropertyOptional({ description: "With an ingest key: the visitor's address." }) ip?: string;
  @ApiPropertyOptional({ description: "With an ingest key: the visitor's user agent." }) userAgent?: string;
}

export class ReceiptDto {
  @ApiProperty({ description: 'How many events are committed.', example: 3 }) accepted!: number;

  @ApiProperty({
    type: 'object',
    properties: Object.fromEntries(DROP_REASONS.map((reason) => [reason, { type: 'integer' as const }])),
    description: 'How many are not, by reason. The install status says more.',
    example: { unknown_host: 1 },
  })
  dropped!: Partial<Record<DropReason, number>>;
}

const projectId = '01920000-0000-7000-8000-000000000000';
const url = 'https://shop.example/pricing';
const purchase = { type: 'custom', name: 'purchase', revenue: { amount: 19.9, currency: 'EUR' } };

export const EXAMPLES = {
  browser: {
    summary: 'From a browser',
    value: {
      projectId,
      events: [
        { type: 'pageview', url: `${url}?utm_source=news`, referrer: 'https://duckduckgo.com/', ageMs: 900 },
        { type: 'click', url, element: { tag: 'button', text: 'Buy', elementId: 'buy', area: 'main' } },
        { type: 'problem', kind: 'rage', url, element: { tag: 'img', text: 'Shoe' } },
        { ...purchase, url, props: { plan: 'pro' } },
      ],
    },
  },
  webhook: { summary: 'From a payment webhook, with an ingest key', value: { projectId, events: [purchase] } },
  test: { summary: 'A test event', value: { projectId, test: true, events: [{ type: 'pageview', url }] } },
};
