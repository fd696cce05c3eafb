import { Controller, type OnModuleInit, Post, Redirect } from '@nestjs/common';
import { ApiBody, ApiSecurity, ApiTags } from '@nestjs/swagger';
import { EarlyRoutes } from '../platform/http/early-routes.js';
import { Endpoint } from '../platform/http/endpoint.decorator.js';
import { EXAMPLES, ReceiptDto, SendEventsDto } from './events.dto.js';
import { EventsHandler } from './http/events.handler.js';

const PATH = '/api/events';

@ApiTags('Events')
@Controller(PATH)
export class EventsController implements OnModuleInit {
  constructor(
    private readonly earlyRoutes: EarlyRoutes,
    private readonly handler: EventsHandler,
  ) {}

  onModuleInit(): void {
    this.earlyRoutes.add(PATH, (request, response) => this.handler.answer(request, response));
  }

  /** Describes the early route. Only other spellings of its path, such as `/api/events/`, come this far. */
  @Post()
  @Redirect(PATH, 308)
  @ApiBody({ type: SendEventsDto, examples: EXAMPLES })
  @ApiSecurity('bearer')
  @ApiSecurity({})
  @Endpoint({
    access: 'public',
    summary: 'Send events',
    description:
      'Takes up to 100 events and 256 KB of JSON, as application/json or text/plain, from any origin. It answers ' +
      'once they are committed, and one bad event does not cost the others. A server sends a key with ingest access.',
    returns: ReceiptDto,
    status: 202,
    errors: ['unauthenticated', 'forbidden', 'not_found', 'too_large', 'rate_limited', 'unavailable'],
  })
  send(): void {}
}
