import { IntersectionType } from '@nestjs/swagger';
import { IdField, ObjectField, TextField, VariantField } from '../platform/http/fields.js';
import { PageOf } from '../platform/http/page.js';
import { PartialInput } from '../platform/http/partial-input.js';
import { MAX_LABEL_LENGTH } from '../scrubbing/text.js';
import { ItemDto } from '../setup-runs/items/item.dto.js';
import type { Step } from './steps.js';

export const STEP_VARIANTS = { page: ['path', 'host?'], rule: ['ruleId'], event: ['name'] };
export const STEP_COUNT = { min: 2, max: 10 };

export class StepDto {
  @VariantField(STEP_VARIANTS) type!: Step['type'];
  @TextField({ max: 500, optional: true }) path?: string;
  @TextField({ max: 253, min: 0, optional: true }) host?: string;
  @IdField({ optional: true }) ruleId?: string;
  @TextField({ max: MAX_LABEL_LENGTH, optional: true }) name?: string;
}

export class FunnelStepsDto {
  @ObjectField(StepDto, {
    list: STEP_COUNT,
    description: 'A page step has path (* is a wildcard) and maybe host, a rule step ruleId, an event step name.',
    example: [
      { type: 'page', path: '/products/*' },
      { type: 'event', name: 'purchase' },
    ],
  })
  steps!: StepDto[];
}

export class CreateFunnelDto extends FunnelStepsDto {
  @TextField({ max: 200, example: 'Checkout' }) name!: string;
}

export class UpdateFunnelDto extends PartialInput(CreateFunnelDto) {}

export class FunnelDto extends IntersectionType(ItemDto, CreateFunnelDto) {}

export class FunnelPageDto extends PageOf(FunnelDto) {}
