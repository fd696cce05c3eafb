import { Badge } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Schemas } from '../../api/client.js';
import { useAccount } from '../../shell/account.js';
import { Row } from '../../ui/rows.js';

interface Props {
  person: Schemas['PersonDto'] | Schemas['MemberDto'];
  children: ReactNode;
}

export function PersonRow({ person, children }: Props): ReactNode {
  const isMe = useAccount().id === person.id;
  return (
    <Row
      title={person.name}
      details={person.email !== person.name && person.email}
      badges={
        <>
          {isMe && <Badge color="gray">You</Badge>}
          {person.isAdmin && <Badge>Admin</Badge>}
          {person.status === 'invited' && <Badge color="yellow">Invited</Badge>}
        </>
      }
    >
      {children}
    </Row>
  );
}
