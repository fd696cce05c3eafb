import { ActionIcon, Button } from '@mantine/core';
import { IconAdjustmentsHorizontal, IconClick } from '@tabler/icons-react';
import { keepPreviousData, useInfiniteQuery, useMutation } from '@tanstack/react-query';
import { type ReactNode, useRef, useState } from 'react';
import { BY_CURSOR, client, unwrap } from '../../api/client.js';
import { refresh } from '../../api/query-client.js';
import { CsvButton } from '../../sharing/csv-button.js';
import { inProject, useProject } from '../../shell/project.js';
import { ShowMore } from '../../ui/show-more.js';
import { EmptyState, Loaded } from '../../ui/states.js';
import { notify, notifyError } from '../../ui/toasts.js';
import { Notes } from '../shared/marks.js';
import { Panel, ViewSwitch } from '../shared/panel.js';
import { useRange } from '../shared/range.js';
import { ElementRow } from './click-row.js';
import { type ClickedElement, elementName, type RuleDraft, suggestRule } from './conditions.js';
import classes from './features.module.css';

const PAGE_SIZE = 15;
const VIEWS = [
  { value: 'unnamed', label: 'Unnamed' },
  { value: 'all', label: 'All' },
];

/** Without `onEdit` the person may only read. */
export function ClickedElements({ onEdit }: { onEdit?: (draft: RuleDraft) => void }): ReactNode {
  const project = useProject();
  const [range] = useRange();
  const [view, setView] = useState('unnamed');
  const list = useRef<HTMLDivElement>(null);
  const unnamed = view === 'unnamed';
  const elements = useInfiniteQuery({
    ...BY_CURSOR,
    queryKey: ['clicked elements', project.id, range, unnamed],
    queryFn: ({ pageParam: cursor }) => {
      const params = { ...inProject(project), query: { ...range, unnamed, cursor, limit: PAGE_SIZE } };
      return unwrap(client.GET('/api/projects/{projectId}/clicked-elements', { params }));
    },
    placeholderData: keepPreviousData,
  });
  // The pressed button goes with its row.
  const keepFocus = (): void => list.current?.focus({ preventScroll: true });

  return (
    <Panel
      title="Clicked elements"
      busy={elements.isPlaceholderData}
      actions={
        <>
          <ViewSwitch label="Show" options={VIEWS} value={view} onChange={setView} />
          <CsvButton
            compact
            title="Clicked elements"
            load={(csv) =>
              client.GET('/api/projects/{projectId}/clicked-elements', {
                params: { ...inProject(project), query: { ...range, unnamed } },
                ...csv,
              })
            }
          />
        </>
      }
    >
      <div ref={list} tabIndex={-1} className={classes.focusKeeper}>
        <Loaded query={elements}>
          {({ pages }) =>
            pages[0]?.items.length === 0 ? (
              <EmptyState
                icon={IconClick}
                title={unnamed ? 'No unnamed clicks in this period' : 'No clicks in this period'}
                description="Clicks on links, buttons and forms show here by themselves, with nothing to set up."
              />
            ) : (
              <>
                <ul aria-label="Clicked elements" className={classes.rows}>
                  {pages.flatMap(({ items, upperBounds }) =>
                    items.map((item) => (
                      <ElementRow key={JSON.stringify(item.element)} item={item} exact={!upperBounds}>
                        {onEdit && <Naming item={item} onEdit={onEdit} onNamed={keepFocus} offered={unnamed} />}
                      </ElementRow>
                    )),
                  )}
                </ul>
                <Notes notes={pages.flatMap(({ notes }) => notes)} />
              </>
            )
          }
        </Loaded>
      </div>
      <ShowMore query={elements}>Show more elements</ShowMore>
    </Panel>
  );
}

interface NamingProps {
  item: ClickedElement;
  /** Offers a name even if a rule matches some of its clicks, because these are the others. */
  offered: boolean;
  onEdit: (draft: RuleDraft) => void;
  onNamed: () => void;
}

function Naming({ item, offered, onEdit, onNamed }: NamingProps): ReactNode {
  const params = inProject(useProject());
  const { draft, isSpecific } = suggestRule(item);
  const create = useMutation({
    mutationFn: () => unwrap(client.POST('/api/projects/{projectId}/rules', { params, body: draft })),
    meta: { skipRefresh: true },
    // It stays pending until the list is read again, because a second press would make a second rule.
    onSuccess: ({ name }) => {
      notify(`Named “${name}”, past clicks included`);
      onNamed();
      return refresh();
    },
    onError: notifyError,
  });
  return (
    <>
      <Button
        variant="light"
        size="compact-sm"
        fz="xs"
        aria-label={`Name ${elementName(item)}`}
        disabled={!offered && item.rules.length > 0}
        loading={create.isPending}
        onClick={() => (isSpecific ? create.mutate() : onEdit(draft))}
      >
        Name
      </Button>
      <ActionIcon
        variant="subtle"
        color="gray"
        aria-label={`Write a rule for ${elementName(item)}`}
        title="Choose the name and conditions"
        onClick={() => onEdit(draft)}
      >
        <IconAdjustmentsHorizontal size={16} aria-hidden />
      </ActionIcon>
    </>
  );
}
