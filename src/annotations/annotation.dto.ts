import { IntersectionType } from '@nestjs/swagger';
import { DayField, TextField } from '../platform/http/fields.js';
import { PageOf, PageQuery } from '../platform/http/page.js';
import { PartialInput } from '../platform/http/partial-input.js';
import { ItemDto } from '../setup-runs/items/item.dto.js';

export class CreateAnnotationDto {
  @DayField({ example: '2027-01-31' }) day!: string;
  @TextField({ max: 500, example: 'New checkout released' }) text!: string;
}

export class UpdateAnnotationDto extends PartialInput(CreateAnnotationDto) {}

export class AnnotationsQuery extends PageQuery {
  @DayField({ optional: true }) from?: string;
  @DayField({ optional: true }) to?: string;
}

export class AnnotationDto extends IntersectionType(ItemDto, CreateAnnotationDto) {}

export class AnnotationPageDto extends PageOf(AnnotationDto) {}
