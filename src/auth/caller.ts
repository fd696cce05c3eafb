import { createParamDecorator } from '@nestjs/common';
import type { ConnectionAccess } from './connections/connection.entity.js';

/** Who makes a request: a signed-in person, or a connection acting for its person. */
export interface Caller {
  person: { id: string; name: string; email: string; isAdmin: boolean };
  connection?: { id: string; name: string; access: ConnectionAccess; projectIds: string[] };
}

export const CurrentCaller = createParamDecorator(
  (_, context): Caller => context.switchToHttp().getRequest<{ user: Caller }>().user,
);
