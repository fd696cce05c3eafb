import { Injectable } from '@nestjs/common';
import { IsNull, LessThanOrEqual, MoreThan } from 'typeorm';
import { Clock } from '../../platform/clock.js';
import { Database } from '../../platform/database/database.js';
import { Problem } from '../../platform/http/problem.js';
import { Settings } from '../../platform/settings.js';
import { hashPassword } from '../people/passwords.service.js';
import { PeopleService } from '../people/people.service.js';
import { type InvitedPersonDto, type InvitePersonDto, toPersonDto } from '../people/person.dto.js';
import type { Person } from '../people/person.entity.js';
import { hashToken, newToken } from '../tokens.js';
import type { IssuedLinkDto, LinkKind } from './issued-link.dto.js';
import type { AcceptLinkDto, LinkDto } from './link.dto.js';
import { OneTimeLink } from './one-time-link.entity.js';

const KINDS: Record<LinkKind, { page: string; hours: number }> = {
  firstAdmin: { page: '/welcome', hours: 24 },
  invitation: { page: '/invitation', hours: 7 * 24 },
  reset: { page: '/reset', hours: 24 },
};

function kindFor(person: Person | null): LinkKind {
  if (!person) return 'firstAdmin';
  return person.passwordHash ? 'reset' : 'invitation';
}

@Injectable()
export class LinksService {
  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
    private readonly settings: Settings,
    private readonly people: PeopleService,
  ) {}

  /** Nothing once anyone exists. Each replica issues its own, so one does not replace another. */
  issueForFirstAdmin(): Promise<IssuedLinkDto | undefined> {
    return this.people.withLock(async () => ((await this.people.anyoneExists()) ? undefined : this.issue(null, null)));
  }

  invite(input: InvitePersonDto, issuerId: string): Promise<InvitedPersonDto> {
    return this.people.withLock(async () => {
      const person = await this.people.create(input);
      return { ...toPersonDto(person), invitation: await this.issue(person, issuerId) };
    });
  }

  issueFor(personId: string, issuerId: string | null): Promise<IssuedLinkDto> {
    return this.people.withLock(async () => {
      await this.database.manager.delete(OneTimeLink, { personId });
      return this.issue(await this.people.get(personId), issuerId);
    });
  }

  async describe(token: string): Promise<LinkDto> {
    const person = await this.personOf(token);
    return { kind: kindFor(person), email: person?.email ?? null, name: person?.name ?? null };
  }

  async accept({ token, password, name, email }: AcceptLinkDto): Promise<Person> {
    // Asked twice, so that a wrong token costs no hash and the lock is not held during one.
    await this.personOf(token);
    const passwordHash = await hashPassword(password);
    return this.people.withLock(async () => {
      const person = await this.personOf(token);
      if (person) {
        if (email && email !== person.email)
          throw Problem.invalid({ field: 'email', message: 'is not that of this link' });
        await this.people.setPassword(person.id, passwordHash);
        return this.people.update(person.id, { name });
      }
      if (!email) throw Problem.invalid({ field: 'email', message: 'is required' });
      await this.database.manager.delete(OneTimeLink, { personId: IsNull() });
      return this.people.create({ email, name, isAdmin: true }, passwordHash);
    });
  }

  private async issue(person: Person | null, issuerId: string | null): Promise<IssuedLinkDto> {
    const kind = kindFor(person);
    const token = newToken();
    const now = this.clock.now();
    const expiresAt = new Date(now.getTime() + KINDS[kind].hours * 3600_000);
    const { manager } = this.database;
    await manager.delete(OneTimeLink, { expiresAt: LessThanOrEqual(now) });
    await manager.insert(OneTimeLink, { tokenHash: hashToken(token), personId: person?.id, issuerId, expiresAt });
    // A fragment reaches no proxy's log and no Referer header.
    return { kind, url: `${this.settings.publicUrl}${KINDS[kind].page}#${token}`, expiresAt };
  }

  /** `null` stands for the first admin, who does not exist yet. */
  private async personOf(token: string): Promise<Person | null> {
    const valid = { tokenHash: hashToken(token), expiresAt: MoreThan(this.clock.now()) };
    const link = await this.database.manager.findOneBy(OneTimeLink, valid);
    if (link?.personId) return this.people.get(link.personId);
    if (link && !(await this.people.anyoneExists())) return null;
    throw new Problem('not_found', 'This link was used or replaced, or has expired. Ask an admin for a new one.');
  }
}
