import { Text, TextInput } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { IconSearch } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import { Dialog } from '../../ui/dialog.js';
import { LoadingState } from '../../ui/states.js';
import { formatNumber } from '../shared/formats.js';
import { Answered } from './answered.js';
import { BreakdownList, useQuestionOf } from './breakdown-list.js';
import type { View } from './breakdowns.js';
import { useReport } from './overview-context.js';

const MOST_ROWS = 500;

interface Props {
  title: string;
  view: View;
  onClose: () => void;
}

export function BreakdownDialog({ title, view, onClose }: Props): ReactNode {
  const [search, setSearch] = useState('');
  const [settled] = useDebouncedValue(search.trim(), 250);
  const question = { ...useQuestionOf(view), limit: MOST_ROWS };
  // A whole list is searched here, by the names shown. Only the server can search the rest of a longer one.
  const isLong = useReport(question).data?.truncated && view.dimension !== 'rule';
  const searched = isLong && settled ? [{ field: view.dimension, op: 'contains' as const, value: settled }] : [];
  const query = useReport({ ...question, filters: [...(question.filters ?? []), ...searched] });
  return (
    <Dialog title={title} onClose={onClose} size="46rem">
      <TextInput
        type="search"
        aria-label="Search"
        placeholder="Search"
        leftSection={<IconSearch size={16} aria-hidden />}
        mb="sm"
        data-autofocus
        value={search}
        onChange={({ target }) => setSearch(target.value)}
      />
      <Answered query={query} loading={<LoadingState rows={8} height={26} />}>
        {(report) => (
          <>
            <BreakdownList report={report} search={search} onFiltered={onClose} />
            {report.truncated && (
              <Text size="xs" c="dimmed" mt="sm">
                These are the largest {formatNumber(MOST_ROWS)}. Search to find others.
              </Text>
            )}
          </>
        )}
      </Answered>
    </Dialog>
  );
}
