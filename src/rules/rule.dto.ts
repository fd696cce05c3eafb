import { IntersectionType } from '@nestjs/swagger';
import { ChoiceField, ObjectField, TextField } from '../platform/http/fields.js';
import { PageOf } from '../platform/http/page.js';
import { PartialInput } from '../platform/http/partial-input.js';
import { ItemDto } from '../setup-runs/items/item.dto.js';
import { type Condition, CONDITION_FIELDS, type ConditionField, type Op, OPS } from './conditions.js';

class ConditionDto implements Condition {
  @ChoiceField(CONDITION_FIELDS, { example: 'text' }) field!: ConditionField;
  @ChoiceField(OPS, { example: 'equals' }) op!: Op;
  @TextField({ max: 500, example: 'Add to cart' }) value!: string;
}

export class RuleConditionsDto {
  @ObjectField(ConditionDto, { list: { min: 1, max: 20 } }) conditions!: ConditionDto[];
}

export class CreateRuleDto extends RuleConditionsDto {
  @TextField({ max: 200, example: 'Add to cart' }) name!: string;
}

export class UpdateRuleDto extends PartialInput(CreateRuleDto) {}

export class RuleDto extends IntersectionType(ItemDto, CreateRuleDto) {}

export class RulePageDto extends PageOf(RuleDto) {}
