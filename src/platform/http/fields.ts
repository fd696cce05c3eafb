// One decorator per input field gives its canonical form, its validation and its OpenAPI schema, so they cannot drift.
import { applyDecorators, type Type as Class } from '@nestjs/common';
import { ApiProperty } from '@nestjs/swagger';
import { Transform, Type } from 'class-transformer';
import { isUUID, ValidateBy, ValidateIf, ValidateNested, type ValidationArguments } from 'class-validator';
import { DateTime } from 'luxon';

/** The class-transformer group for query strings, where numbers, booleans and lists arrive as text. */
export const FROM_QUERY = 'query';

export interface FieldOptions {
  description?: string;
  example?: unknown;
  default?: unknown;
  optional?: boolean;
  nullable?: boolean;
  /** Makes the field a list of such values. */
  list?: { min?: number; max: number };
}

interface ValueKind {
  schema: object;
  /** What is wrong with a value, worded to follow the field's name; nothing if it is right. */
  fault: (value: unknown) => string | undefined;
  canonical?: (text: string) => unknown;
  fromQuery?: (text: string) => unknown;
}

interface TextOptions extends FieldOptions {
  max: number;
  /** 1 unless given. */
  min?: number;
  /** Instead of trimming and NFC. */
  canonical?: (text: string) => string;
  fault?: (text: string) => string | undefined;
}

/** A code point that is sent as escaped UTF-8 has up to 12 characters. */
const MOST_SHRINKING = 12;

export const tidyText = (text: string): string => text.trim().normalize('NFC');

export function TextField({ max, min = 1, canonical = tidyText, fault, ...options }: TextOptions): PropertyDecorator {
  return field(options, {
    schema: { type: String, maxLength: max },
    // Text that is far too long is refused as it is, because normalizing can take quadratic time.
    canonical: (text) => (text.length > MOST_SHRINKING * max ? text : canonical(text)),
    fault: (value) => {
      if (typeof value !== 'string') return 'must be text';
      if (value.length < min) return min === 1 ? 'must not be empty' : `must have at least ${min} characters`;
      if (value.length > max) return `must have at most ${max} characters`;
      if (value.includes('\0') || !value.isWellFormed()) return 'must be valid Unicode, without NUL';
      return fault?.(value);
    },
  });
}

export function ChoiceField(choices: readonly string[], options: FieldOptions = {}): PropertyDecorator {
  return field(options, {
    schema: { type: String, enum: choices },
    fault: (value) => (choices.includes(value as string) ? undefined : `must be one of ${choices.join(', ')}`),
  });
}

export function IntegerField({ min, max, ...options }: FieldOptions & { min: number; max: number }): PropertyDecorator {
  return field(options, {
    schema: { type: 'integer', minimum: min, maximum: max },
    fromQuery: (text) => (/^-?\d+$/.test(text) ? Number(text) : text),
    fault: (value) =>
      Number.isInteger(value) && (value as number) >= min && (value as number) <= max
        ? undefined
        : `must be a whole number from ${min} to ${max}`,
  });
}

export function BooleanField(options: FieldOptions = {}): PropertyDecorator {
  return field(options, {
    schema: { type: Boolean },
    fromQuery: (text) => (text === 'true' || text === 'false' ? text === 'true' : text),
    fault: (value) => (typeof value === 'boolean' ? undefined : 'must be true or false'),
  });
}

export const isId = (value: unknown): value is string => isUUID(value, 'loose');

export function IdField(options: FieldOptions = {}): PropertyDecorator {
  return field(options, {
    schema: { type: String, format: 'uuid' },
    canonical: (text) => text.toLowerCase(),
    fault: (value) => (isId(value) ? undefined : 'must be a UUID'),
  });
}

export function DayField(options: FieldOptions = {}): PropertyDecorator {
  return field(options, {
    schema: { type: String, format: 'date' },
    fault: (value) =>
      typeof value === 'string' && /^[12]\d{3}-\d\d-\d\d$/.test(value) && DateTime.fromISO(value).isValid
        ? undefined
        : 'must be a day as YYYY-MM-DD, in the years 1000 to 2999',
  });
}

/** Gives a `Date`. The offset is required, because a guessed one would silently name another instant. */
export function InstantField(options: FieldOptions = {}): PropertyDecorator {
  return field(options, {
    schema: { type: String, format: 'date-time' },
    canonical: (text) => {
      const instant = DateTime.fromISO(text);
      return /^[12]\d{3}-.*T.*(Z|[+-]\d\d(:?\d\d)?)$/i.test(text) && instant.isValid ? instant.toJSDate() : text;
    },
    fault: (value) => (value instanceof Date ? undefined : 'must be an instant such as 2027-01-31T14:00:00Z'),
  });
}

export function ObjectField(dto: Class, options: FieldOptions = {}): PropertyDecorator {
  return applyDecorators(
    Type(() => dto),
    field(options, {
      schema: { type: dto },
      fault: (value) => (value instanceof dto ? undefined : 'must be an object'),
    }),
    ValidateNested(),
  );
}

/**
 * The `type` of an object that comes in variants, each with its own fields (those ending in `?` are optional).
 * The schema stays one flat object, which every MCP client can read.
 */
export function VariantField(variants: Record<string, string[]>, options: FieldOptions = {}): PropertyDecorator {
  const plain = (name: string): string => name.replace('?', '');
  const all = Object.values(variants).flat().map(plain);
  return applyDecorators(
    ChoiceField(Object.keys(variants), options),
    refuseIf('variant', ({ value, object }) => {
      const own = Object.hasOwn(variants, value as string) ? variants[value as string] : undefined;
      const has = (name: string): boolean => (object as Record<string, unknown>)[name] !== undefined;
      const missing = own?.find((name) => !name.endsWith('?') && !has(name));
      const foreign = own && all.find((name) => has(name) && !own.map(plain).includes(name));
      if (missing) return `"${value}" needs ${missing}`;
      return foreign && `"${value}" takes no ${foreign}`;
    }),
  );
}

function field({ optional, nullable, list, ...documentation }: FieldOptions, kind: ValueKind): PropertyDecorator {
  const required = !optional && documentation.default === undefined;
  const listSchema = list && { isArray: true, minItems: list.min, maxItems: list.max };
  const convertTexts = (value: unknown, convert?: (text: string) => unknown): unknown => {
    if (!convert) return value;
    const convertOne = (entry: unknown): unknown => (typeof entry === 'string' ? convert(entry) : entry);
    return list && Array.isArray(value) ? value.map(convertOne) : convertOne(value);
  };
  const fromQuery = (value: unknown): unknown =>
    convertTexts(list && typeof value === 'string' ? value.split(',') : value, kind.fromQuery);

  const fault = (value: unknown): string | undefined => {
    if (value === undefined) return 'is required';
    if (!list) return kind.fault(value);
    if (!Array.isArray(value)) return 'must be a list';
    if (value.length < (list.min ?? 0) || value.length > list.max) {
      return `must have ${list.min ?? 0} to ${list.max} entries`;
    }
    const index = value.findIndex((entry) => kind.fault(entry));
    return index < 0 ? undefined : `entry ${index + 1} ${kind.fault(value[index])}`;
  };

  return applyDecorators(
    ApiProperty({ ...kind.schema, ...listSchema, ...documentation, nullable, required }),
    Transform(({ value, options }) =>
      convertTexts(options.groups?.includes(FROM_QUERY) ? fromQuery(value) : value, kind.canonical),
    ),
    ValidateIf((_, value) => !(value === undefined && !required) && !(value === null && nullable)),
    refuseIf('field', ({ value }) => fault(value)),
  );
}

function refuseIf(name: string, fault: (args: ValidationArguments) => string | undefined): PropertyDecorator {
  return ValidateBy({
    name,
    validator: {
      validate: (_, args) => fault(args as ValidationArguments) === undefined,
      defaultMessage: (args) => fault(args as ValidationArguments) ?? '',
    },
  });
}
