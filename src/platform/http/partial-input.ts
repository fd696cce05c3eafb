import type { Type } from '@nestjs/common';
import { PartialType } from '@nestjs/swagger';

/** The body of a `PATCH`: any field may be left out, but `null` is refused wherever the full input refuses it. */
export function PartialInput<Dto>(dto: Type<Dto>): Type<Partial<Dto>> {
  return PartialType(dto, { skipNullProperties: false });
}
