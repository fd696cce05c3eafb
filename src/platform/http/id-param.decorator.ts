import { Param } from '@nestjs/common';
import { isId } from './fields.js';
import { Problem, type ProblemCode } from './problem.js';

/** A UUID in the path. Anything else names nothing, so it is a 404. */
export function IdParam(name: string, code: ProblemCode = 'not_found'): ParameterDecorator {
  return Param(name, {
    transform(value: string): string {
      if (!isId(value)) throw new Problem(code, `${name} must be a UUID, as lists return them.`);
      return value.toLowerCase();
    },
  });
}
