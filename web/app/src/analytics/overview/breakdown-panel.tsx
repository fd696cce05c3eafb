import { Button } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { LoadingState } from '../../ui/states.js';
import { lazyDialog } from '../shared/lazy-dialog.js';
import { Panel, ViewSwitch } from '../shared/panel.js';
import { Answered } from './answered.js';
import { BreakdownList, useQuestionOf } from './breakdown-list.js';
import type { Breakdown, View } from './breakdowns.js';
import { useOverview, useReport } from './overview-context.js';
import classes from './overview.module.css';

const ROWS_SHOWN = 8;

const BreakdownDialog = lazyDialog(async () => (await import('./breakdown-dialog.js')).BreakdownDialog);

export function BreakdownPanel({ title, views }: Breakdown): ReactNode {
  const [chosen, choose] = useState(views[0].dimension);
  const options = views.map(({ dimension, label }) => ({ value: dimension, label }));
  return (
    <ViewPanel title={title} view={views.find(({ dimension }) => dimension === chosen) ?? views[0]}>
      {views.length > 1 && <ViewSwitch label={`${title} by`} options={options} value={chosen} onChange={choose} />}
    </ViewPanel>
  );
}

interface Props {
  title: string;
  view: View;
  /** The controls that choose the view. */
  children: ReactNode;
}

export function ViewPanel({ title, view, children }: Props): ReactNode {
  const { actionsFor } = useOverview();
  const [showsAll, setShowsAll] = useState(false);
  const query = useReport({ ...useQuestionOf(view), limit: ROWS_SHOWN });
  return (
    <Panel
      title={title}
      busy={query.isPlaceholderData}
      className={classes.breakdown}
      actions={
        <>
          {children}
          {!query.error && actionsFor?.({ ...query.question, limit: undefined }, title)}
        </>
      }
    >
      <Answered query={query} loading={<LoadingState rows={6} height={26} />}>
        {(report) => (
          <>
            <BreakdownList report={report} empty={view.empty} />
            {report.truncated && (
              <Button
                variant="subtle"
                color="gray"
                size="compact-sm"
                fz="xs"
                mt={6}
                mx="auto"
                aria-label={`Show all ${title.toLowerCase()}`}
                onClick={() => setShowsAll(true)}
              >
                Show all
              </Button>
            )}
          </>
        )}
      </Answered>
      {showsAll && <BreakdownDialog title={title} view={view} onClose={() => setShowsAll(false)} />}
    </Panel>
  );
}
