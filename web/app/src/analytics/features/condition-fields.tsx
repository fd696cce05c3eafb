import { ActionIcon, Button, Input, NativeSelect, TextInput } from '@mantine/core';
import { IconPlus, IconX } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { asOptions, OP_LABELS } from '../shared/operators.js';
import { type Condition, FIELD_LABELS } from './conditions.js';
import classes from './features.module.css';

export const BLANK_CONDITION: Condition = { field: 'text', op: 'contains', value: '' };

const EXAMPLES: Record<Condition['field'], string> = {
  text: 'Add to cart',
  track: 'checkout',
  elementId: 'buy',
  href: '/pricing',
  tag: 'button',
  area: 'nav',
  path: '/products',
  host: 'shop.example.com',
};

interface Props {
  conditions: Condition[];
  error: ReactNode;
  onChange: (conditions: Condition[]) => void;
}

export function ConditionFields({ conditions, error, onChange }: Props): ReactNode {
  return (
    <div role="group" aria-label="Conditions">
      <Input.Label labelElement="div">A click counts if all of these hold</Input.Label>
      {conditions.map((condition, index) => {
        const number = index + 1;
        const control = (part: keyof Condition): object => ({
          value: condition[part],
          onChange: ({ target }: { target: { value: string } }) =>
            onChange(conditions.with(index, { ...condition, [part]: target.value })),
        });
        return (
          <div key={index} className={classes.condition}>
            <NativeSelect aria-label={`Field ${number}`} data={asOptions(FIELD_LABELS)} {...control('field')} />
            <NativeSelect aria-label={`Comparison ${number}`} data={asOptions(OP_LABELS)} {...control('op')} />
            <TextInput
              aria-label={`Value ${number}`}
              placeholder={EXAMPLES[condition.field] + (condition.op === 'matches' ? '*' : '')}
              required
              autoComplete="off"
              {...control('value')}
            />
            <ActionIcon
              variant="subtle"
              color="gray"
              aria-label={`Remove condition ${number}`}
              style={{ visibility: conditions.length > 1 ? undefined : 'hidden' }}
              onClick={() => onChange(conditions.toSpliced(index, 1))}
            >
              <IconX size={16} aria-hidden />
            </ActionIcon>
          </div>
        );
      })}
      {error && <Input.Error mt={6}>{error}</Input.Error>}
      <Button
        variant="subtle"
        size="compact-sm"
        mt="xs"
        leftSection={<IconPlus size={14} aria-hidden />}
        onClick={() => onChange([...conditions, { ...BLANK_CONDITION, field: 'path', op: 'startsWith' }])}
      >
        Add condition
      </Button>
    </div>
  );
}
