import { type MantineColorScheme, useMantineColorScheme } from '@mantine/core';
import { IconCheck } from '@tabler/icons-react';
import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { api } from '../api/client.js';
import { pauseReads, resumeReads } from '../api/pause-reads.js';
import { notifyError } from '../ui/toasts.js';
import { useAccount } from './account.js';
import { Dropdown } from './dropdown.js';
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
    onMutate: pauseReads,
    onSuccess: () => location.assign('/sign-in'),
    onError(error) {
      resumeReads();
      notifyError(error);
    },
  });
  return (
    <Dropdown className={classes.avatar} aria-label="Account menu" face={[...name][0]?.toUpperCase()}>
      <p>
        <b>{name}</b>
        {email !== name && email}
      </p>
      <hr />
      <Link to="/settings/account">Account</Link>
      <Link to="/settings/connections">Connections and keys</Link>
      {isAdmin && <Link to="/settings/people">People</Link>}
      <a href="/api/docs">API reference</a>
      <hr />
      <p>Appearance</p>
      {SCHEMES.map(([scheme, label]) => (
        <button key={scheme} type="button" aria-pressed={scheme === colorScheme} onClick={() => setColorScheme(scheme)}>
          {label}
          {scheme === colorScheme && <IconCheck size={16} aria-hidden />}
        </button>
      ))}
      <hr />
      <button type="button" onClick={() => signOut.mutate({})}>
        Sign out
      </button>
    </Dropdown>
  );
}
