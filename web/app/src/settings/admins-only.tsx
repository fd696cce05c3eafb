import { IconLock } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { EmptyState } from '../ui/states.js';

export function AdminsOnly({ task }: { task: string }): ReactNode {
  return <EmptyState icon={IconLock} title={`Only admins can ${task}`} description="Ask an admin of this server." />;
}
