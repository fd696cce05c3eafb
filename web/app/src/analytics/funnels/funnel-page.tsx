import { Alert, Button, Card, Group, Stack, Text } from '@mantine/core';
import { IconPencil } from '@tabler/icons-react';
import { getRouteApi } from '@tanstack/react-router';
import { type ReactNode, useState } from 'react';
import { api, client, isProblem, unwrap } from '../../api/client.js';
import { CsvButton } from '../../sharing/csv-button.js';
import { useHasRole, useProject } from '../../shell/project.js';
import { PageHeading } from '../../ui/page-heading.js';
import { Row, Rows } from '../../ui/rows.js';
import { Section } from '../../ui/section.js';
import { Loaded, LoadingState, NotFound } from '../../ui/states.js';
import { formatInstant } from '../../ui/time.js';
import { BackLink } from '../items/back-link.js';
import { ItemMenu } from '../items/item-menu.js';
import { formatDay } from '../shared/formats.js';
import { RangePicker } from '../shared/range-picker.js';
import { useRange } from '../shared/range.js';
import { CountedDays } from './counted-days.js';
import { DropOffChart } from './drop-off-chart.js';
import { FunnelBuilder } from './funnel-builder.js';
import { type Funnel, type FunnelReport, useFunnelReport } from './funnels.js';
import { Splits } from './splits.js';

const route = getRouteApi('/app/projects/$projectId/funnels/$funnelId');
const FUNNEL = '/api/projects/{projectId}/funnels/{funnelId}';

export function FunnelPage(): ReactNode {
  const path = route.useParams();
  const funnel = api.useQuery('get', FUNNEL, { params: { path } });
  if (isProblem(funnel.error, 'not_found')) return <NotFound what="funnel" />;
  return <Loaded query={funnel}>{(data) => <FunnelView key={data.id} funnel={data} />}</Loaded>;
}

function FunnelView({ funnel }: { funnel: Funnel }): ReactNode {
  const path = route.useParams();
  const { split = 'source', definition } = route.useSearch();
  const navigate = route.useNavigate();
  const mayEdit = useHasRole('editor');
  const [isEditing, setEditing] = useState(false);
  const { timezone } = useProject();
  const [range] = useRange();
  const query = { ...range, groupBy: split, definition };
  const report = useFunnelReport(funnel.id, query);

  const showDefinition = (key?: string): void =>
    void navigate({ search: (search) => ({ ...search, definition: key }) });

  async function remove(): Promise<void> {
    await unwrap(client.DELETE(FUNNEL, { params: { path } }));
    await navigate({ to: '/projects/$projectId/funnels', params: path });
  }

  return (
    <>
      <BackLink to="funnels" />
      <PageHeading title={funnel.name}>
        <RangePicker timezone={timezone} />
        <CsvButton
          title={funnel.name}
          load={(csv) => client.GET(`${FUNNEL}/report`, { params: { path, query }, ...csv })}
        />
        {mayEdit && (
          <Button variant="default" leftSection={<IconPencil size={16} aria-hidden />} onClick={() => setEditing(true)}>
            Edit
          </Button>
        )}
        <ItemMenu
          kind="funnel"
          id={funnel.id}
          name={funnel.name}
          consequence="Its counts are kept: a funnel with the same steps shows them again."
          onDelete={remove}
        />
      </PageHeading>
      <Stack>
        {definition && (
          <Alert color="yellow" p="sm">
            <Group justify="space-between" gap="xs">
              You are looking at an earlier definition of this funnel.
              <Button variant="default" size="xs" onClick={() => showDefinition()}>
                Show the current one
              </Button>
            </Group>
          </Alert>
        )}
        <Loaded query={report} loading={<LoadingState rows={2} height={320} />}>
          {(data) => (
            <>
              <Card component="section" aria-label="Drop-off" aria-busy={report.isPlaceholderData}>
                <Stack gap="lg">
                  <DropOffChart report={data} />
                  <CountedDays report={data} />
                </Stack>
              </Card>
              {data.countedDays > 0 && (
                <Splits
                  report={data}
                  split={split}
                  isLoading={report.isPlaceholderData}
                  onChange={(next) =>
                    void navigate({ search: (search) => ({ ...search, split: next }), resetScroll: false })
                  }
                />
              )}
              <EarlierDefinitions report={data} shownKey={definition} onShow={showDefinition} />
            </>
          )}
        </Loaded>
      </Stack>
      {isEditing && (
        <FunnelBuilder
          funnel={funnel}
          onClose={() => setEditing(false)}
          onSaved={() => {
            setEditing(false);
            showDefinition();
          }}
        />
      )}
    </>
  );
}

interface EarlierProps {
  report: FunnelReport;
  shownKey?: string;
  onShow: (key: string) => void;
}

function EarlierDefinitions({ report: { earlierDefinitions }, shownKey, onShow }: EarlierProps): ReactNode {
  if (earlierDefinitions.length === 0) return null;
  return (
    <Section title="Earlier definitions" description="Changing a step, or a rule behind one, starts a new history.">
      <Rows label="Earlier definitions">
        {earlierDefinitions.map(({ key, steps, firstDay, replacedAt }) => (
          <Row
            key={key}
            title={steps.join(' › ')}
            details={`${formatDay(firstDay)} until ${formatInstant(replacedAt)}`}
          >
            {key === shownKey ? (
              <Text size="sm" c="dimmed">
                Shown above
              </Text>
            ) : (
              <Button variant="default" size="xs" onClick={() => onShow(key)}>
                Show
              </Button>
            )}
          </Row>
        ))}
      </Rows>
    </Section>
  );
}
