import { Box, Button } from '@mantine/core';
import { IconFilter, IconX } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import { lazyDialog } from '../shared/lazy-dialog.js';
import { describeFilter, type Filter, keyOf, useFilters } from './filters.js';
import { namesRule, useRuleNames } from './overview-context.js';
import classes from './overview.module.css';

const FilterDialog = lazyDialog(async () => (await import('./filter-dialog.js')).FilterDialog);

export function AddFilterButton(): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button variant="default" px={10} aria-label="Filter" onClick={() => setOpen(true)}>
        <IconFilter size={16} aria-hidden />
        <Box component="span" ml={8} className={classes.wideOnly}>
          Filter
        </Box>
      </Button>
      {isOpen && <FilterDialog onClose={() => setOpen(false)} />}
    </>
  );
}

/** They stay in view while scrolling, because a row far down the page sets them. */
export function FilterChips(): ReactNode {
  const [filters, setFilters] = useFilters();
  const ruleNames = useRuleNames(namesRule(filters));
  if (filters.length === 0 || !ruleNames) return null;

  function keep(kept: Filter[]): void {
    // The pressed button is about to go.
    document.querySelector('main')?.focus({ preventScroll: true });
    setFilters(kept);
  }
  return (
    <div role="group" aria-label="Filters" className={classes.filters}>
      {filters.map((filter) => {
        const [subject, value] = describeFilter(filter, ruleNames);
        return (
          <button
            key={keyOf(filter)}
            type="button"
            className={classes.chip}
            aria-label={`Remove filter: ${subject} ${value}`}
            onClick={() => keep(filters.filter((other) => other !== filter))}
          >
            <span>
              {subject} <bdi>{value}</bdi>
            </span>
            <IconX size={14} aria-hidden />
          </button>
        );
      })}
      {filters.length > 1 && (
        <Button variant="subtle" color="gray" size="xs" onClick={() => keep([])}>
          Clear all
        </Button>
      )}
    </div>
  );
}
