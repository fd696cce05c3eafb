import { Badge, Card, Group, Text } from '@mantine/core';
import { IconFilter } from '@tabler/icons-react';
import { Link, useNavigate } from '@tanstack/react-router';
import { type CSSProperties, type ReactNode, useState } from 'react';
import { useProject } from '../../shell/project.js';
import { PageHeading } from '../../ui/page-heading.js';
import { EmptyState, Loaded, LoadingState } from '../../ui/states.js';
import { counted } from '../../ui/words.js';
import { AddButton } from '../items/add-button.js';
import { ItemCard, ItemCards } from '../items/item-cards.js';
import { useCardQuery } from '../items/use-card-query.js';
import { formatNumber, formatPercent } from '../shared/formats.js';
import { RangePicker } from '../shared/range-picker.js';
import { useRange } from '../shared/range.js';
import { countedInWords } from './counted-days.js';
import { FunnelBuilder } from './funnel-builder.js';
import { type Funnel, type FunnelReport, useFunnelReport, useFunnels } from './funnels.js';
import classes from './funnels.module.css';

const FUNNEL_PAGE = '/projects/$projectId/funnels/$funnelId';

export function FunnelsPage(): ReactNode {
  const { id: projectId, timezone } = useProject();
  const navigate = useNavigate();
  const funnels = useFunnels();
  const [isBuilding, setBuilding] = useState(false);
  return (
    <>
      <PageHeading title="Funnels" description="How many visitors get from one step to the next.">
        <RangePicker timezone={timezone} />
        <AddButton onClick={() => setBuilding(true)}>New funnel</AddButton>
      </PageHeading>
      <Loaded query={funnels} loading={<LoadingState rows={2} height={160} />}>
        {(items) =>
          items.length === 0 ? (
            <Card>
              <EmptyState
                icon={IconFilter}
                title="No funnels yet"
                description="A funnel is a row of pages, clicks or events. It counts from the day on which it is made, so make it early."
              />
            </Card>
          ) : (
            <ItemCards label="Funnels">
              {items.map((funnel) => (
                <FunnelCard key={funnel.id} funnel={funnel} isListed={!funnels.isFetching} />
              ))}
            </ItemCards>
          )
        }
      </Loaded>
      {isBuilding && (
        <FunnelBuilder
          onClose={() => setBuilding(false)}
          onSaved={({ id }) => navigate({ to: FUNNEL_PAGE, params: { projectId, funnelId: id } })}
        />
      )}
    </>
  );
}

function FunnelCard({ funnel, isListed }: { funnel: Funnel; isListed: boolean }): ReactNode {
  const [range] = useRange();
  const { ref, options } = useCardQuery(isListed);
  const report = useFunnelReport(funnel.id, range, options);
  const params = { projectId: useProject().id, funnelId: funnel.id };
  return (
    <ItemCard
      ref={ref}
      link={
        <Link to={FUNNEL_PAGE} params={params}>
          {funnel.name}
        </Link>
      }
    >
      <Loaded query={report} loading={<LoadingState rows={1} height={96} />}>
        {(data) => <Summary report={data} />}
      </Loaded>
    </ItemCard>
  );
}

function Summary({ report }: { report: FunnelReport }): ReactNode {
  const { steps, countedDays, missingDays } = report;
  const last = steps.at(-1);
  return (
    <>
      <Text size="sm" c="dimmed" lineClamp={2}>
        {steps.map(({ name }) => name).join(' › ')}
      </Text>
      {missingDays.length > 0 && (
        <Badge color="yellow" mt={6}>
          {countedInWords(report)}
        </Badge>
      )}
      <Group justify="space-between" align="end" wrap="nowrap" mt="auto" pt="md">
        <div>
          <Text fz={26} fw={650} lts="-0.02em" lh={1.2}>
            {formatPercent(last?.conversionRate ?? null)}
          </Text>
          <Text size="xs" c="dimmed">
            {countedDays > 0
              ? `${formatNumber(last?.visitors ?? 0)} of ${counted(steps[0]?.visitors ?? 0, 'visitor')}`
              : 'Unknown'}
          </Text>
        </div>
        <span className={classes.miniature}>
          {steps.map(({ conversionRate }, index) => (
            <span key={index} style={{ '--share': conversionRate ?? 0 } as CSSProperties} />
          ))}
        </span>
      </Group>
    </>
  );
}
