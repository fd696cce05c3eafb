import { Badge, ThemeIcon } from '@mantine/core';
import { IconBug, IconFlame, IconHourglass, IconPointerOff } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { Schemas } from '../../api/client.js';
import { counted, labelOf } from '../../ui/words.js';

export type ClickProblem = Schemas['ClickProblemDto'];

export const KINDS = {
  rage: { Icon: IconFlame, color: 'red', name: 'Rage click', meaning: 'Clicked three times or more within a second.' },
  dead: { Icon: IconPointerOff, color: 'gray', name: 'Dead click', meaning: 'Nothing happened within five seconds.' },
  slow: { Icon: IconHourglass, color: 'yellow', name: 'Slow click', meaning: 'The page took over a second to react.' },
  error: { Icon: IconBug, color: 'red', name: 'Error click', meaning: 'An error or a failed request followed.' },
};

export const elementName = ({ element: { text, track, elementId, tag } }: ClickProblem): string =>
  text ?? track ?? (elementId && `#${elementId}`) ?? `<${tag ?? 'element'}>`;

export function whereInWords({ kind, path, pageCount }: ClickProblem): string {
  const where = pageCount > 1 ? counted(pageCount, 'page') : path;
  return KINDS[kind].name + (where ? ` on ${where}` : '');
}

export function KindIcon({ kind }: Pick<ClickProblem, 'kind'>): ReactNode {
  const { Icon, color } = KINDS[kind];
  return (
    <ThemeIcon variant="light" color={color} size={34}>
      <Icon size={18} stroke={1.7} aria-hidden />
    </ThemeIcon>
  );
}

/** An open problem has none. */
export function StatusBadge({ status, reopened }: Pick<ClickProblem, 'status' | 'reopened'>): ReactNode {
  if (status === 'open' && !reopened) return null;
  return (
    <Badge flex="none" color={reopened ? 'yellow' : status === 'fixed' ? 'brand' : 'gray'}>
      {reopened ? 'Reopened' : labelOf(status)}
    </Badge>
  );
}
