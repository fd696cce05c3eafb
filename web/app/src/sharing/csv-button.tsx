import { ActionIcon, Button } from '@mantine/core';
import { IconDownload } from '@tabler/icons-react';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { Question } from '../analytics/shared/report-source.js';
import { client, type Problem, unwrap } from '../api/client.js';
import { inProject, useProject } from '../shell/project.js';
import { notifyError } from '../ui/toasts.js';
import classes from './csv-button.module.css';

const AS_CSV = { headers: { Accept: 'text/csv' }, parseAs: 'blob' } as const;

interface Props {
  /** What the file holds. It names the file too. */
  title: string;
  /** Calls a report's route, with `csv` spread into its options. */
  load: (csv: typeof AS_CSV) => Promise<{ data?: Blob; error?: Problem; response: Response }>;
  /** An icon alone, for a panel's header. */
  compact?: boolean;
  disabled?: boolean;
}

function save(file: Blob, name: string): void {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  // The browser reads the file some time after the click.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function CsvButton({ title, load, compact, disabled }: Props): ReactNode {
  const project = useProject();
  const download = useMutation({
    meta: { skipRefresh: true },
    async mutationFn() {
      const call = load(AS_CSV);
      const file = await unwrap(call);
      const days = (await call).response.headers.get('Content-Disposition')?.match(/\d{4}-\d\d-\d\d/g) ?? [];
      save(file, `${[project.name, title, ...days].join('_')}.csv`);
    },
    onError: notifyError,
  });
  const label = `Download ${title} as CSV`;
  const props = { 'aria-label': label, disabled, loading: download.isPending, onClick: () => download.mutate() };
  return compact ? (
    <ActionIcon variant="subtle" color="gray" size={26} className={classes.compact} title={label} {...props}>
      <IconDownload size={15} aria-hidden />
    </ActionIcon>
  ) : (
    <Button variant="default" px="sm" leftSection={<IconDownload size={16} aria-hidden />} {...props}>
      CSV
    </Button>
  );
}

/** Every row of a panel's question, not only those that fit on screen. */
export function QuestionCsvButton({ question, title }: { question: Question; title: string }): ReactNode {
  const params = inProject(useProject());
  const body = { ...question, limit: undefined };
  return (
    <CsvButton
      compact
      title={title}
      load={(csv) => client.POST('/api/projects/{projectId}/query', { params, body, ...csv })}
    />
  );
}
