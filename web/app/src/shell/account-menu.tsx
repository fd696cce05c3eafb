import { type MantineColorScheme, Menu, Text, useMantineColorScheme } from '@mantine/core';
import { IconCheck } from '@tabler/icons-react';
import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { api } from '../api/client.js';
import { notifyError } from '../ui/toasts.js';
import { useAccount } from './account.js';
import classes from './shell.module.css';

const SCHEMES: [MantineColorScheme, string][] = [
  ['auto', 'Same as the system'],
  ['light', 'Light'],
  ['dark', 'Dark'],
];

export function AccountMenu(): ReactNode {
  const { name, email, isAdmin } = useAccount();
  const { colorScheme, setColorScheme } = useMantineColorScheme();
  const signOut = api.useMutation('post', '/api/auth/logout', {
    meta: { skipRefresh: true },
    onSuccess: () => location.assign('/sign-in'),
    onError: notifyError,
  });
  return (
    <Menu position="bottom-end" width={240}>
      <Menu.Target>
        <button type="button" className={classes.avatar} aria-label="Account menu">
          {[...name][0]?.toUpperCase()}
        </button>
      </Menu.Target>
      <Menu.Dropdown>
        <Menu.Label>
          <Text size="sm" fw={600} c="bright" truncate>
            {name}
          </Text>
          <Text inherit truncate>
            {email}
          </Text>
        </Menu.Label>
        <Menu.Divider />
        <Menu.Item component={Link} to="/settings/account">
          Account
        </Menu.Item>
        <Menu.Item component={Link} to="/settings/connections">
          Connections and keys
        </Menu.Item>
        {isAdmin && (
          <Menu.Item component={Link} to="/settings/people">
            People
          </Menu.Item>
        )}
        <Menu.Item component="a" href="/api/docs">
          API reference
        </Menu.Item>
        <Menu.Divider />
        <Menu.Label>Appearance</Menu.Label>
        {SCHEMES.map(([scheme, label]) => (
          <Menu.Item
            key={scheme}
            onClick={() => setColorScheme(scheme)}
            aria-current={scheme === colorScheme}
            rightSection={scheme === colorScheme && <IconCheck size={16} aria-hidden />}
          >
            {label}
          </Menu.Item>
        ))}
        <Menu.Divider />
        <Menu.Item onClick={() => signOut.mutate({})}>Sign out</Menu.Item>
      </Menu.Dropdown>
    </Menu>
  );
}
