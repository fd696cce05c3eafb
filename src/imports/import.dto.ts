import { ApiProperty } from '@nestjs/swagger';
import { BooleanField, ChoiceField } from '../platform/http/fields.js';
import { PageOf } from '../platform/http/page.js';
import { DATE_ORDERS, type DateOrder } from './files/dates.js';
import type { HistoryImport } from './import.entity.js';

const STATUSES = ['running', 'done', 'failed'] as const;
export type ImportStatus = (typeof STATUSES)[number];

const SOURCES = ['plausible', 'umami'] as const;
export type Source = (typeof SOURCES)[number];

export class ImportOptions {
  @BooleanField({ default: true, description: 'Only previews, unless it is false.' }) dryRun: boolean = true;

  @ChoiceField(DATE_ORDERS, { optional: true, description: 'How to read 01/02/2024, if the file does not show it.' })
  dateOrder?: DateOrder;
}

export class ImportFilesDto {
  @ApiProperty({ type: 'array', items: { type: 'string', format: 'binary' }, description: 'ZIP, gzip or CSV files.' })
  file!: unknown[];
}

export class ImportTotalsDto {
  @ApiProperty({ type: Number, nullable: true, example: 1200 }) visitors!: number | null;
  @ApiProperty({ type: Number, nullable: true, example: 3400 }) pageviews!: number | null;
  @ApiProperty({ type: Number, nullable: true, example: 56, description: 'Custom events.' }) events!: number | null;
}

export class ImportSummaryDto {
  @ApiProperty({ enum: SOURCES, nullable: true }) source!: Source | null;
  @ApiProperty({ type: String, format: 'date', nullable: true }) from!: string | null;
  @ApiProperty({ type: String, format: 'date', nullable: true }) to!: string | null;
  @ApiProperty({ example: 31, description: 'How many days it adds.' }) days!: number;
  @ApiProperty({ description: 'Of the days that it adds. Null where the files do not say.' }) totals!: ImportTotalsDto;

  @ApiProperty({ type: [String], example: [], description: 'Left out, as the project already has data for them.' })
  skippedDays!: string[];

  @ApiProperty({ type: [String], example: [], description: 'What else is left out.' }) notes!: string[];
}

const NOTHING_YET: ImportSummaryDto = {
  source: null,
  from: null,
  to: null,
  days: 0,
  totals: { visitors: null, pageviews: null, events: null },
  skippedDays: [],
  notes: [],
};

export class ImportDto extends ImportSummaryDto {
  @ApiProperty({ format: 'uuid' }) id!: string;
  @ApiProperty({ enum: STATUSES, description: 'The figures are there once it is done.' }) status!: ImportStatus;
  @ApiProperty({ minimum: 0, maximum: 1, example: 1 }) progress!: number;
  @ApiProperty({ type: String, nullable: true, example: null }) error!: string | null;
  @ApiProperty() dryRun!: boolean;
  @ApiProperty({ type: [String], example: ['example_com_20260131.zip'] }) fileNames!: string[];
  @ApiProperty({ format: 'date-time' }) createdAt!: string;

  static from({ id, status, progress, error, dryRun, fileNames, createdAt, summary }: HistoryImport): ImportDto {
    const figures = summary ?? NOTHING_YET;
    return { id, status, progress, error, dryRun, fileNames, createdAt: createdAt.toISOString(), ...figures };
  }
}

export class ImportPageDto extends PageOf(ImportDto) {}
