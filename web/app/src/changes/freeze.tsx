import { Alert, Button, Popover, Stack, Switch, Text } from '@mantine/core';
import { IconSnowflake } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { api } from '../api/client.js';
import { hasRole, inProject, type Project, rememberProject } from '../shell/project.js';
import { notifyError } from '../ui/toasts.js';

/** The switch of one project, or a list of switches for many. Only owners have one. */
export function FreezeControl({ projects }: { projects: Project[] }): ReactNode {
  const owned = projects.filter((project) => hasRole(project, 'owner'));
  if (!owned[0]) return null;
  if (projects.length === 1) return <FreezeSwitch project={owned[0]} label="Freeze assistants" />;
  return (
    <Popover position="bottom-end" shadow="md" width={280} trapFocus returnFocus>
      <Popover.Target>
        <Button variant="default" leftSection={<IconSnowflake size={16} aria-hidden />}>
          Freeze assistants…
        </Button>
      </Popover.Target>
      <Popover.Dropdown mah="60vh" style={{ overflowY: 'auto' }}>
        <Stack gap="sm">
          <Text size="sm" c="dimmed">
            In a frozen project, assistants can read but not change anything.
          </Text>
          {owned.map((project) => (
            <FreezeSwitch key={project.id} project={project} label={project.name} />
          ))}
        </Stack>
      </Popover.Dropdown>
    </Popover>
  );
}

function FreezeSwitch({ project, label }: { project: Project; label: string }): ReactNode {
  const freeze = api.useMutation('patch', '/api/projects/{projectId}', {
    onSuccess: rememberProject,
    onError: notifyError,
  });
  return (
    <Switch
      label={label}
      color="blue"
      checked={freeze.isPending ? !!freeze.variables.body.frozen : project.frozen}
      onChange={(event) => freeze.mutate({ params: inProject(project), body: { frozen: event.target.checked } })}
    />
  );
}

export function FrozenNotice({ projects }: { projects: Project[] }): ReactNode {
  const names = projects.filter(({ frozen }) => frozen).map(({ name }) => name);
  if (names.length === 0) return null;
  return (
    <Alert color="blue" role="status" icon={<IconSnowflake aria-hidden />} p="sm">
      <b>Assistants are frozen in {new Intl.ListFormat('en-GB').format(names)}.</b> They can read, but not change or
      undo anything. People still can.
    </Alert>
  );
}
