import type { ReactNode } from 'react';
import type { Schemas } from '../../api/client.js';
import { SecretDialog } from '../../ui/secret-dialog.js';
import { formatInstant } from '../../ui/time.js';

export type IssuedLink = Schemas['IssuedLinkDto'] & { email: string };

export function LinkDialog({ link, onClose }: { link: IssuedLink; onClose: () => void }): ReactNode {
  return (
    <SecretDialog
      title={link.kind === 'reset' ? 'Password reset link' : 'Invitation link'}
      label="link"
      secret={link.url}
      onClose={onClose}
    >
      Tallyback sends no email, so give this link to <b>{link.email}</b> yourself. It is shown only now, and works once,
      until {formatInstant(link.expiresAt)}.
    </SecretDialog>
  );
}
