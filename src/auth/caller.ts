import { createParamDecorator } from '@nestjs/common';
import type { ConnectionAccess } from './connections/connection.entity.js';

/** Who makes a request: a signed-in person, or a connection acting for its person. */
export interface Caller {
  person: { id: string; name: string; email: string; isAdmin: boolean };
  /** Of a person who came with the cookie. */
  sessionId?: string;
  connection?: {
    id: string;
    name: string;
    access: ConnectionAccess;
    /** The granted projects in which its person may still act. */
    projectIds: string[];
    /** The name of the OAuth client. An API key has none. */
    client?: string;
  };
}

export const CurrentCaller = createParamDecorator(
  (_, context): Caller => context.switchToHttp().getRequest<{ user: Caller }>().user,
);
