import { useQuery } from '@tanstack/react-query';
import { useParams } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { client, isProblem, unwrap } from '../api/client.js';
import { whoIsSignedIn } from '../shell/account.js';
import { projectsQuery } from '../shell/project.js';
import { Loaded } from '../ui/states.js';
import { DeadEnd } from './auth-card.js';
import { ConsentForm } from './consent-form.js';
import { SignIn } from './sign-in-page.js';

export function ConsentPage(): ReactNode {
  const { uid } = useParams({ from: '/consent/$uid' });
  const consent = useQuery({
    queryKey: ['consent', uid],
    queryFn: async () => {
      const account = await whoIsSignedIn();
      if (!account) return null;
      return { account, request: await unwrap(client.GET('/api/oauth/consents/{uid}', { params: { path: { uid } } })) };
    },
    // Otherwise a visit to the password manager would reload the page and empty the form.
    refetchOnWindowFocus: false,
    refetchOnReconnect: false,
  });
  // Read again on every return to this tab, from which an admin may have left to create the first project.
  const projects = useQuery({ ...projectsQuery, enabled: Boolean(consent.data), staleTime: 0 });

  if (consent.data === null) {
    return <SignIn description="Then choose what your assistant may do." onDone={() => location.reload()} />;
  }
  if (isProblem(consent.error, 'not_found')) {
    const description = 'It was answered, has expired, or began in another browser. Start again from your assistant.';
    return <DeadEnd title="This request is over" description={description} />;
  }
  return (
    <Loaded query={consent} loading={null}>
      {(data) =>
        data && (
          <Loaded query={projects} loading={null}>
            {(list) => <ConsentForm uid={uid} projects={list} {...data} />}
          </Loaded>
        )
      }
    </Loaded>
  );
}
