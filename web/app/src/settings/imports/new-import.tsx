import { Alert, Button, FileButton, Group, Stack, Text } from '@mantine/core';
import { IconAlertTriangle, IconUpload } from '@tabler/icons-react';
import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useRef } from 'react';
import { useProject } from '../../shell/project.js';
import { ProblemAlert } from '../../ui/problem-alert.js';
import { Section } from '../../ui/section.js';
import { counted } from '../../ui/words.js';
import { describeDays, ImportProgress, ImportTotals, LeftOut } from './import-figures.js';
import { type DateOrder, SOURCE_NAMES, type Submission, submit, useFollowed } from './imports.js';

const DATE_ORDERS: [DateOrder, string][] = [
  ['dmy', 'The day comes first'],
  ['mdy', 'The month comes first'],
];

/** Previews the chosen files. Once the import has started, the list below shows it. */
export function NewImport(): ReactNode {
  const project = useProject();
  const forgetChoice = useRef<() => void>(null);
  const mutationFn = (submission: Submission): ReturnType<typeof submit> => submit(project, submission);
  const preview = useMutation({ mutationFn, meta: { skipRefresh: true } });
  const start = useMutation({ mutationFn, onSuccess: () => preview.reset() });
  const { data: found, error } = useFollowed(project, preview.data);
  const chosen = preview.variables;

  function choose(files: File[]): void {
    // So that a corrected file of the same name can be chosen again.
    forgetChoice.current?.();
    start.reset();
    if (files.length > 0) preview.mutate({ files, dryRun: true });
  }

  return (
    <Section
      title="New import"
      description="Plausible's full export (the ZIP, or all of its CSV files), or Umami's website_event table as CSV, gzip or ZIP. You see a preview first."
      action={
        <FileButton multiple accept=".zip,.gz,.csv,.tsv" resetRef={forgetChoice} onChange={choose}>
          {(props) => (
            <Button
              variant={chosen ? 'default' : 'filled'}
              leftSection={<IconUpload size={16} aria-hidden />}
              disabled={start.isPending}
              {...props}
            >
              Choose files
            </Button>
          )}
        </FileButton>
      }
    >
      {chosen && (
        <Stack style={{ overflowWrap: 'anywhere' }}>
          {(preview.isPending || start.isPending) && <ImportProgress label="Uploading" />}
          {found?.status === 'running' && !error && <ImportProgress label="Reading" progress={found.progress} />}
          <ProblemAlert error={preview.error ?? start.error ?? error} />
          {found?.error && (
            <Alert color="red" icon={<IconAlertTriangle aria-hidden />} p="sm">
              {found.error}
            </Alert>
          )}
          {found?.error?.includes('date order') && (
            <Group gap="xs">
              {DATE_ORDERS.map(([dateOrder, label]) => (
                <Button key={dateOrder} variant="default" onClick={() => preview.mutate({ ...chosen, dateOrder })}>
                  {label}
                </Button>
              ))}
            </Group>
          )}
          {found?.source && (
            <>
              <Text fw={600}>
                From {SOURCE_NAMES[found.source]}. {describeDays(found)}
              </Text>
              {found.days > 0 && <ImportTotals {...found} />}
              <LeftOut {...found} />
              <Group gap="xs">
                {found.days > 0 && (
                  <Button loading={start.isPending} onClick={() => start.mutate({ ...chosen, dryRun: false })}>
                    Import {counted(found.days, 'day')}
                  </Button>
                )}
                <Button variant="default" disabled={start.isPending} onClick={() => preview.reset()}>
                  Cancel
                </Button>
              </Group>
            </>
          )}
        </Stack>
      )}
    </Section>
  );
}
