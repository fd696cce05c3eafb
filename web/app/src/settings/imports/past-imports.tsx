import { Badge, Button, Stack } from '@mantine/core';
import { IconDatabaseImport } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useEffect, useState } from 'react';
import { allPages, client, unwrap } from '../../api/client.js';
import { refresh } from '../../api/query-client.js';
import { inProject, useProject } from '../../shell/project.js';
import { ConfirmDialog } from '../../ui/confirm-dialog.js';
import { Row, Rows } from '../../ui/rows.js';
import { Section } from '../../ui/section.js';
import { EmptyState, Loaded } from '../../ui/states.js';
import { TimeAgo } from '../../ui/time.js';
import { counted } from '../../ui/words.js';
import { describeDays, ImportProgress, LeftOut } from './import-figures.js';
import { IMPORT, type Import, IMPORTS, POLL_MS, SOURCE_NAMES } from './imports.js';

const isRunning = ({ status }: Import): boolean => status === 'running';

export function PastImports(): ReactNode {
  const project = useProject();
  const imports = useQuery({
    queryKey: ['imports', project.id],
    queryFn: () => allPages((query) => client.GET(IMPORTS, { params: { ...inProject(project), query } })),
    refetchInterval: ({ state }) => (state.data?.some(isRunning) ? POLL_MS : false),
  });
  // An import that ends changes the reports that were read while it ran.
  const anyRunning = imports.data?.some(isRunning);
  useEffect(() => (anyRunning ? () => void refresh() : undefined), [anyRunning]);

  return (
    <Section title="Past imports">
      <Loaded query={imports}>
        {(items) =>
          items.length === 0 ? (
            <EmptyState icon={IconDatabaseImport} title="Nothing imported yet" />
          ) : (
            <Rows label="Imports">
              {items.map((item) => (
                <ImportRow key={item.id} item={item} />
              ))}
            </Rows>
          )
        }
      </Loaded>
    </Section>
  );
}

function ImportRow({ item }: { item: Import }): ReactNode {
  const { id, status, source, fileNames, totals } = item;
  const params = { path: { projectId: useProject().id, id } };
  const [removing, setRemoving] = useState(false);
  const [first = ''] = fileNames;
  const title = fileNames.length > 1 ? `${first} and ${counted(fileNames.length - 1, 'other file')}` : first;
  const verb = isRunning(item) ? 'Stop' : 'Remove';
  const pageviews = totals.pageviews ? ` · ${counted(totals.pageviews, 'page view')}` : '';

  return (
    <Row
      title={title}
      badges={
        <>
          {source && <Badge color="gray">{SOURCE_NAMES[source]}</Badge>}
          {status === 'failed' && <Badge color="red">Failed</Badge>}
        </>
      }
      details={
        <Stack gap={4}>
          <div>
            {status === 'done' && `${describeDays(item)}${pageviews} · `}
            <TimeAgo instant={item.createdAt} />
          </div>
          {isRunning(item) && <ImportProgress label="Importing" progress={item.progress} />}
          {item.error}
          <LeftOut {...item} />
        </Stack>
      }
    >
      <Button size="xs" variant="default" aria-label={`${verb} ${title}`} onClick={() => setRemoving(true)}>
        {verb}
      </Button>
      {removing && (
        <ConfirmDialog
          title={`${verb} this import?`}
          action={`${verb} import`}
          onConfirm={() => unwrap(client.DELETE(IMPORT, { params }))}
          onClose={() => setRemoving(false)}
        >
          {item.days > 0
            ? `This takes ${counted(item.days, 'day')} out of every report. To get them back, import the files again.`
            : 'It has added nothing to your reports.'}
        </ConfirmDialog>
      )}
    </Row>
  );
}
