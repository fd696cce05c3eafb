import { Button, Checkbox, ThemeIcon } from '@mantine/core';
import {
  type Icon,
  IconAlertTriangle,
  IconArrowBackUp,
  IconEqual,
  IconPinned,
  IconRestore,
  IconTrash,
} from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import { curlQuotes, labelOf } from '../../ui/words.js';
import { fieldText, isPhrase } from '../field-text.js';
import { ItemName } from '../item-name.js';
import type { UndoEntry, UndoReport } from '../runs.js';
import classes from './undo.module.css';
import { changesSomething } from './use-undo.js';

type Tense = 'future' | 'past';
type Look = Record<Tense, string> & { icon: Icon; color: string };

const GROUPS: Record<UndoEntry['outcome'], Look> = {
  deleted: { future: 'Will be deleted', past: 'Deleted', icon: IconTrash, color: 'red' },
  reverted: { future: 'Will be put back as it was', past: 'Put back as it was', icon: IconArrowBackUp, color: 'blue' },
  restored: { future: 'Will be restored', past: 'Restored', icon: IconRestore, color: 'brand' },
  partial: { future: 'Will be put back in part', past: 'Put back in part', icon: IconArrowBackUp, color: 'yellow' },
  skipped: { future: 'Stays', past: 'Stayed', icon: IconPinned, color: 'gray' },
  unchanged: { future: 'Needs no change', past: 'Needed no change', icon: IconEqual, color: 'gray' },
};
const LOSSES: Look = { future: 'What is lost', past: 'What was lost', icon: IconAlertTriangle, color: 'yellow' };

const SHOWN_AT_FIRST = 10;

interface Ticks {
  ticked: Set<string>;
  onChange: (itemId: string, ticked: boolean) => void;
}

/** A preview's or a report's items, by what happens to them. */
export function Entries({ entries, tense, ticks }: { entries: UndoEntry[]; tense: Tense; ticks?: Ticks }): ReactNode {
  return Object.entries(GROUPS).map(([outcome, look]) => {
    // What stays for its own sake comes before what it needs.
    const own = entries
      .filter((entry) => entry.outcome === outcome)
      .sort((a, b) => Number(a.reason === 'in_use') - Number(b.reason === 'in_use'));
    const isTicked = (entry: UndoEntry): boolean =>
      !ticks || !changesSomething(entry) || ticks.ticked.has(entry.itemId);
    return (
      <EntryGroup key={outcome} look={look} tense={tense} count={own.filter(isTicked).length}>
        {own.map((entry) => (
          <Entry key={entry.itemId} entry={entry} ticks={changesSomething(entry) ? ticks : undefined} />
        ))}
      </EntryGroup>
    );
  });
}

export function Losses({ losses, tense }: { losses: UndoReport['losses']; tense: Tense }): ReactNode {
  return (
    <EntryGroup look={LOSSES} tense={tense} count={losses.length}>
      {losses.map(({ message }, index) => (
        <li key={index}>{curlQuotes(message)}</li>
      ))}
    </EntryGroup>
  );
}

interface GroupProps {
  look: Look;
  tense: Tense;
  count: number;
  children: ReactNode[];
}

function EntryGroup({ look, tense, count, children }: GroupProps): ReactNode {
  const [showsAll, setShowsAll] = useState(false);
  if (children.length === 0) return null;
  const isCut = !showsAll && children.length > SHOWN_AT_FIRST + 2;
  return (
    <section aria-label={look[tense]} className={classes.group} data-color={look.color}>
      <h3>
        <ThemeIcon size={24} radius="xl" variant="light" color={look.color}>
          <look.icon size={14} aria-hidden />
        </ThemeIcon>
        {look[tense]} <span>{count}</span>
      </h3>
      <ul>{isCut ? children.slice(0, SHOWN_AT_FIRST) : children}</ul>
      {isCut && (
        <Button variant="subtle" size="compact-sm" mt={4} onClick={() => setShowsAll(true)}>
          Show all {children.length}
        </Button>
      )}
    </section>
  );
}

/** An entry's sentences, without what its row and its group's heading say already. */
function explanationOf({ kind, name, message }: UndoEntry): string {
  const subject = `The ${labelOf(kind).toLowerCase()} "${name}"`;
  const sentences = message.startsWith(subject) ? `It${message.slice(subject.length)}` : message;
  return curlQuotes(sentences.replace(/^It (is deleted|is brought back|stays as it is|needs no change)\. ?/, ''));
}

function Value({ field, text }: { field: string; text: string | null }): ReactNode {
  return isPhrase(field) ? <i>{fieldText(field, text)}</i> : <q>{text}</q>;
}

function Entry({ entry, ticks }: { entry: UndoEntry; ticks?: Ticks }): ReactNode {
  const { itemId, fields } = entry;
  const explanation = explanationOf(entry);
  const name = <ItemName item={entry} />;
  const isLeftOut = ticks && !ticks.ticked.has(itemId);
  return (
    <li data-tickable={ticks && ''}>
      {ticks ? (
        <Checkbox
          label={name}
          checked={!isLeftOut}
          onChange={(event) => ticks.onChange(itemId, event.target.checked)}
        />
      ) : (
        name
      )}
      {isLeftOut && <small>Left as it is</small>}
      {!isLeftOut && explanation && <p>{explanation}</p>}
      {!isLeftOut &&
        fields.map(({ field, runText, currentText }) => (
          <p key={field}>
            {labelOf(field)}: the task set <Value field={field} text={runText} />, and now it is{' '}
            <Value field={field} text={currentText} />.
          </p>
        ))}
    </li>
  );
}
