import { Menu } from '@mantine/core';
import { IconTag } from '@tabler/icons-react';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useNavigate } from '@tanstack/react-router';
import { type ReactNode, useState } from 'react';
import { client, unwrap } from '../../api/client.js';
import { ItemHistoryDialog } from '../../changes/item-history-dialog.js';
import { QuestionCsvButton } from '../../sharing/csv-button.js';
import { useProject } from '../../shell/project.js';
import { ConfirmDialog } from '../../ui/confirm-dialog.js';
import { ProblemAlert } from '../../ui/problem-alert.js';
import { RowMenu } from '../../ui/row-menu.js';
import { ShowMore } from '../../ui/show-more.js';
import { EmptyState, Loaded } from '../../ui/states.js';
import { Notes } from '../shared/marks.js';
import { Panel } from '../shared/panel.js';
import { useRange } from '../shared/range.js';
import { allRules, projectSource, type Question, reportQuery } from '../shared/report-source.js';
import { ClickRow } from './click-row.js';
import { conditionsInWords, type Rule } from './conditions.js';
import classes from './features.module.css';

const MOST_RULES = 20_000;
/** Drawing hundreds of rows with their menus takes seconds. */
const SHOWN_AT_FIRST = 50;

/** Without `onEdit` the person may only read. */
export function RuleList({ onEdit }: { onEdit?: (rule: Rule) => void }): ReactNode {
  const project = useProject();
  const [range] = useRange();
  const [shown, setShown] = useState(SHOWN_AT_FIRST);
  const showMore = (): void => setShown(shown * 4);
  const rules = useQuery({ queryKey: ['features', project.id], queryFn: () => allRules(project) });
  const question: Question = { ...range, metrics: ['clicks', 'visitors'], groupBy: ['rule'], limit: MOST_RULES };
  const counts = useQuery({ ...reportQuery(projectSource(project), question), placeholderData: keepPreviousData });
  const rowsById = new Map(counts.data?.rows.map((row) => [row.rule, row]));
  const countsOf = ({ id }: Rule): { clicks: number; visitors: number } => {
    const { clicks = 0, visitors = 0 } = rowsById.get(id) ?? {};
    return { clicks: Number(clicks), visitors: Number(visitors) };
  };

  return (
    <Panel
      title="Named features"
      busy={counts.isPlaceholderData}
      actions={<QuestionCsvButton question={question} title="Named features" />}
    >
      <Loaded query={rules}>
        {(all) =>
          all.length === 0 ? (
            <EmptyState
              icon={IconTag}
              title="No features yet"
              description="A feature is a rule that names clicks, for reports, funnels and dashboards."
            />
          ) : (
            <>
              <ProblemAlert error={counts.error} />
              <ul aria-label="Named features" className={classes.rows}>
                {all
                  .toSorted((one, other) => countsOf(other).clicks - countsOf(one).clicks)
                  .slice(0, shown)
                  .map((rule) => (
                    <ClickRow
                      key={rule.id}
                      title={<bdi>{rule.name}</bdi>}
                      details={conditionsInWords(rule.conditions)}
                      counts={counts.data && (rowsById.has(rule.id) || !counts.isFetching) ? countsOf(rule) : undefined}
                      exact={!counts.data?.upperBounds}
                    >
                      <RuleActions rule={rule} onEdit={onEdit} />
                    </ClickRow>
                  ))}
              </ul>
              <ShowMore query={{ hasNextPage: all.length > shown, isFetchingNextPage: false, fetchNextPage: showMore }}>
                Show more features
              </ShowMore>
              <Notes notes={counts.data?.notes} />
            </>
          )
        }
      </Loaded>
    </Panel>
  );
}

function RuleActions({ rule, onEdit }: { rule: Rule; onEdit?: (rule: Rule) => void }): ReactNode {
  const projectId = useProject().id;
  const navigate = useNavigate();
  const [dialog, setDialog] = useState<'history' | 'delete'>();
  const onClose = (): void => setDialog(undefined);
  const showInOverview = (): void =>
    void navigate({ to: '/projects/$projectId', params: { projectId }, search: (old) => ({ ...old, rule: rule.id }) });
  const params = { path: { projectId, ruleId: rule.id } };
  return (
    <>
      <RowMenu name={rule.name}>
        {onEdit && <Menu.Item onClick={() => onEdit(rule)}>Edit</Menu.Item>}
        <Menu.Item onClick={showInOverview}>Show in overview</Menu.Item>
        <Menu.Item onClick={() => setDialog('history')}>History</Menu.Item>
        {onEdit && (
          <Menu.Item color="red" onClick={() => setDialog('delete')}>
            Delete
          </Menu.Item>
        )}
      </RowMenu>
      {dialog === 'history' && (
        <ItemHistoryDialog projectId={projectId} itemId={rule.id} name={rule.name} onClose={onClose} />
      )}
      {dialog === 'delete' && (
        <ConfirmDialog
          title={`Delete “${rule.name}”?`}
          action="Delete feature"
          onConfirm={() => unwrap(client.DELETE('/api/projects/{projectId}/rules/{ruleId}', { params }))}
          onClose={onClose}
        >
          Its clicks are kept, and can be named again.
        </ConfirmDialog>
      )}
    </>
  );
}
