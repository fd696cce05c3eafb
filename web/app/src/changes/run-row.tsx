import { Badge, Button, ThemeIcon } from '@mantine/core';
import { IconArrowBackUp, IconArrowForwardUp, IconChevronDown, IconSparkles, IconUser } from '@tabler/icons-react';
import { type ReactNode, use, useId, useState } from 'react';
import { hasRole, ProjectContext, useProjects } from '../shell/project.js';
import { TimeAgo } from '../ui/time.js';
import classes from './changes.module.css';
import { RunChanges } from './run-changes.js';
import { actorInWords, isByAssistant, lastActivity, type Run } from './runs.js';
import { previewOf, type UndoStep, verbFor } from './undo/undo-step.js';

interface Props {
  run: Run;
  isNew: boolean;
  isRedone: boolean;
  onStep: (step: UndoStep) => void;
}

export function RunRow({ run, isNew, isRedone, onStep }: Props): ReactNode {
  const id = useId();
  const [expanded, setExpanded] = useState(false);
  const project = useProjects().find((candidate) => candidate.id === run.projectId);
  const showsAllProjects = !use(ProjectContext);
  const isOpen = run.status === 'open';
  const verb = verbFor(run);
  const Glyph = {
    setup: isByAssistant(run) ? IconSparkles : IconUser,
    undo: IconArrowBackUp,
    redo: IconArrowForwardUp,
  }[run.type];
  const VerbGlyph = verb === 'Undo' ? IconArrowBackUp : IconArrowForwardUp;

  return (
    <article aria-labelledby={id} className={classes.run}>
      <div className={classes.runHead}>
        <ThemeIcon
          size={36}
          radius="xl"
          variant="light"
          color={isByAssistant(run) && (isOpen || isRedone) ? 'violet' : 'gray'}
        >
          <Glyph size={19} stroke={1.7} aria-hidden />
        </ThemeIcon>
        <div>
          <div className={classes.runTitle}>
            <h3>
              <button type="button" id={id} aria-expanded={expanded} onClick={() => setExpanded(!expanded)}>
                {run.label}
                <IconChevronDown size={16} aria-hidden />
              </button>
            </h3>
            {isNew && <Badge color="violet">New</Badge>}
            {!isOpen && (
              <Badge color="gray">
                {isRedone ? 'Undone, then redone' : run.type === 'undo' ? 'Taken back' : 'Undone'}
              </Badge>
            )}
          </div>
          <p>{run.summary}</p>
          <p className={classes.byline}>
            {showsAllProjects && project && (
              <>
                <b>{project.name}</b> ·{' '}
              </>
            )}
            {actorInWords(run.actor)} · <TimeAgo instant={lastActivity(run)} />
          </p>
        </div>
        <div className={classes.runActions}>
          {(!isOpen || run.type !== 'setup') && (
            <Button
              size="xs"
              variant="default"
              aria-describedby={id}
              onClick={() => onStep({ show: 'storedReport', run })}
            >
              Report
            </Button>
          )}
          {isOpen && project && hasRole(project, 'editor') && (
            <Button
              size="xs"
              variant="light"
              aria-describedby={id}
              leftSection={<VerbGlyph size={16} aria-hidden />}
              onClick={() => onStep(previewOf(run))}
            >
              {verb}
            </Button>
          )}
        </div>
      </div>
      {expanded && <RunChanges run={run} />}
    </article>
  );
}
