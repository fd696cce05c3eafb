import { ActionIcon, Button, Group, Input, TextInput } from '@mantine/core';
import { IconArrowDown, IconArrowUp, IconPlus, IconWorld, IconX } from '@tabler/icons-react';
import { type ReactNode, useRef } from 'react';
import { isProblem } from '../../api/client.js';
import classes from './funnels.module.css';
import { PointPicker } from './point-picker.js';
import { draftOf, type DraftStep, STEP_COUNT } from './steps.js';

interface Props {
  steps: DraftStep[];
  onChange: (steps: DraftStep[]) => void;
  /** A refusal of these steps. Each complaint shows at its step. */
  error: unknown;
}

export function complaintAbout(error: unknown, index: number): string | undefined {
  const complaint = isProblem(error)
    ? error.errors?.find(({ field }) => field.startsWith(`steps.${index}.`))
    : undefined;
  return complaint && `The ${complaint.field.split('.').at(-1)} ${complaint.message}.`;
}

export function StepList({ steps, onChange, error }: Props): ReactNode {
  const addButton = useRef<HTMLButtonElement>(null);
  return (
    <div>
      <Input.Label component="div">Steps</Input.Label>
      <ol aria-label="Steps" className={classes.stepList}>
        {steps.map((step, index) => {
          const label = `step ${index + 1}`;
          const change = (fields: Partial<DraftStep>): void => onChange(steps.with(index, { ...step, ...fields }));
          const moveTo = (to: number): void => onChange(steps.toSpliced(index, 1).toSpliced(to, 0, step));
          const remove = (): void => {
            onChange(steps.toSpliced(index, 1));
            addButton.current?.focus();
          };
          const hasHost = step.type === 'page' && step.host !== undefined;
          return (
            <li key={step.key}>
              <span className={classes.stepNumber} aria-hidden>
                {index + 1}
              </span>
              <div className={classes.stepFields}>
                <PointPicker label={label} point={step} onChange={change} error={complaintAbout(error, index)} />
                {hasHost && (
                  <TextInput
                    aria-label={`Host of ${label}`}
                    placeholder="On any host"
                    leftSection={<IconWorld size={16} aria-hidden />}
                    value={step.host}
                    onChange={(event) => change({ host: event.currentTarget.value })}
                  />
                )}
              </div>
              <Group gap={0} wrap="nowrap" className={classes.stepTools}>
                <Tool
                  label={`Limit ${label} to one host`}
                  off={step.type !== 'page' || hasHost}
                  onClick={() => change({ host: '' })}
                >
                  <IconWorld size={16} aria-hidden />
                </Tool>
                <Tool label={`Move ${label} up`} off={index === 0} onClick={() => moveTo(index - 1)}>
                  <IconArrowUp size={16} aria-hidden />
                </Tool>
                <Tool label={`Move ${label} down`} off={index === steps.length - 1} onClick={() => moveTo(index + 1)}>
                  <IconArrowDown size={16} aria-hidden />
                </Tool>
                <Tool label={`Remove ${label}`} off={steps.length <= STEP_COUNT.min} onClick={remove}>
                  <IconX size={16} aria-hidden />
                </Tool>
              </Group>
            </li>
          );
        })}
      </ol>
      <Button
        ref={addButton}
        variant="light"
        size="xs"
        leftSection={<IconPlus size={14} aria-hidden />}
        disabled={steps.length >= STEP_COUNT.max}
        onClick={() => onChange([...steps, draftOf({ type: 'page' })])}
      >
        Add step
      </Button>
    </div>
  );
}

interface ToolProps {
  label: string;
  off: boolean;
  onClick: () => void;
  children: ReactNode;
}

/** Never `disabled`, which would drop the focus when a step reaches the end of the list. */
function Tool({ label, off, onClick, children }: ToolProps): ReactNode {
  return (
    <ActionIcon
      variant="subtle"
      color="gray"
      aria-label={label}
      title={label}
      aria-disabled={off}
      opacity={off ? 0.3 : 1}
      onClick={off ? undefined : onClick}
    >
      {children}
    </ActionIcon>
  );
}
