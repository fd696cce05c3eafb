// The single writes' DTOs, with keys in the place of ids.
import { ApiProperty, IntersectionType, OmitType } from '@nestjs/swagger';
import { CreateAnnotationDto } from '../annotations/annotation.dto.js';
import { CreateDashboardDto } from '../dashboards/dashboard.dto.js';
import { QUERY_VARIANTS, WidgetQueryDto } from '../dashboards/widgets/widget-query.dto.js';
import { CreateWidgetDto } from '../dashboards/widgets/widget.dto.js';
import { CreateFunnelDto, STEP_COUNT, STEP_VARIANTS, StepDto } from '../funnels/funnel.dto.js';
import { BooleanField, ObjectField, TextField, VariantField } from '../platform/http/fields.js';
import { CreateRuleDto } from '../rules/rule.dto.js';
import { type Action, ACTIONS } from '../setup-runs/recording/change.js';

const KeyField = TextField({ max: 220, optional: true });
const section = { list: { max: 10_000 }, optional: true };

class KeyedDto {
  @KeyField key?: string;
}

export class SetupRuleDto extends IntersectionType(KeyedDto, CreateRuleDto) {}

export class SetupStepDto extends OmitType(StepDto, ['type', 'ruleId']) {
  @VariantField({ ...STEP_VARIANTS, rule: ['rule'] }) type!: StepDto['type'];
  @KeyField rule?: string;
}

class SetupFunnelDto extends IntersectionType(KeyedDto, OmitType(CreateFunnelDto, ['steps'])) {
  @ObjectField(SetupStepDto, { list: STEP_COUNT }) steps!: SetupStepDto[];
}

export class SetupQueryDto extends OmitType(WidgetQueryDto, ['type', 'funnelId']) {
  @VariantField({ ...QUERY_VARIANTS, funnel: ['funnel'] }) type!: WidgetQueryDto['type'];
  @KeyField funnel?: string;
}

export class SetupWidgetDto extends OmitType(CreateWidgetDto, ['query']) {
  @ObjectField(SetupQueryDto) query!: SetupQueryDto;
}

class SetupDashboardDto extends CreateDashboardDto {
  @ObjectField(SetupWidgetDto, section) widgets?: SetupWidgetDto[];
}

export class SetupDto {
  @ObjectField(SetupRuleDto, section) rules?: SetupRuleDto[];
  @ObjectField(SetupFunnelDto, section) funnels?: SetupFunnelDto[];
  @ObjectField(SetupDashboardDto, section) dashboards?: SetupDashboardDto[];
  @ObjectField(CreateAnnotationDto, section) annotations?: CreateAnnotationDto[];
}

export class ApplySetupDto {
  @ObjectField(SetupDto, {
    example: {
      rules: [{ key: 'buy', name: 'Buy button', conditions: [{ field: 'text', op: 'equals', value: 'Buy' }] }],
      funnels: [
        {
          key: 'sale',
          name: 'Sale',
          steps: [
            { type: 'page', path: '/' },
            { type: 'rule', rule: 'buy' },
          ],
        },
      ],
      dashboards: [{ name: 'Shop', widgets: [{ title: 'Sales', query: { type: 'funnel', funnel: 'sale' } }] }],
    },
  })
  setup!: SetupDto;

  @BooleanField({ default: true, description: 'Only false commits.' })
  dryRun: boolean = true;

  @BooleanField({ default: false, description: 'Also deletes whatever each given list lacks.' })
  prune: boolean = false;
}

export class AppliedChangeDto {
  @ApiProperty({ example: 'rule' }) kind!: string;
  @ApiProperty({ type: String, format: 'uuid', nullable: true, description: 'A preview gives new items no id.' })
  itemId!: string | null;
  @ApiProperty({ example: 'Buy button' }) name!: string;
  @ApiProperty({ enum: ACTIONS }) action!: Action;
  @ApiProperty({ type: [String], description: 'The fields that an update changes.' }) fields!: string[];
}

export class ApplyReportDto {
  @ApiProperty({ description: 'If true, nothing has changed.' }) dryRun!: boolean;
  @ApiProperty() created!: number;
  @ApiProperty() updated!: number;
  @ApiProperty() deleted!: number;
  @ApiProperty() unchanged!: number;
  @ApiProperty({ type: [AppliedChangeDto], description: 'Deletions first, then updates.' })
  changes!: AppliedChangeDto[];
}
