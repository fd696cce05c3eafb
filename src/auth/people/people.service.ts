import { Injectable } from '@nestjs/common';
import { IsNull, Not } from 'typeorm';
import { v7 as uuid } from 'uuid';
import { Clock } from '../../platform/clock.js';
import { Database } from '../../platform/database/database.js';
import { findPage, mapPage, type Page, type PageQuery } from '../../platform/http/page.js';
import { Problem } from '../../platform/http/problem.js';
import { OneTimeLink } from '../links/one-time-link.entity.js';
import { Session } from '../sessions/session.entity.js';
import { type InvitePersonDto, type PersonDto, toPersonDto, type UpdatePersonDto } from './person.dto.js';
import { Person } from './person.entity.js';

@Injectable()
export class PeopleService {
  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
  ) {}

  async list(page: PageQuery): Promise<Page<PersonDto>> {
    return mapPage(await findPage(this.database.manager.createQueryBuilder(Person, 'person'), page), toPersonDto);
  }

  async get(id: string): Promise<Person> {
    const person = await this.database.manager.findOneBy(Person, { id });
    if (!person) throw new Problem('not_found', 'There is no person with this id.');
    return person;
  }

  findByEmail(email: string): Promise<Person | null> {
    return this.database.manager.findOneBy(Person, { email });
  }

  async adminEmails(): Promise<string[]> {
    return (await this.database.manager.findBy(Person, { isAdmin: true })).map(({ email }) => email);
  }

  anyoneExists(): Promise<boolean> {
    return this.database.manager.exists(Person);
  }

  create({ email, name = email, isAdmin }: InvitePersonDto, passwordHash: string | null = null): Promise<Person> {
    return this.withLock(async () => {
      await this.refuseTaken(email);
      const person = { id: uuid(), email, name, isAdmin, passwordHash, createdAt: this.clock.now() };
      await this.database.manager.insert(Person, person);
      return person;
    });
  }

  update(id: string, changes: UpdatePersonDto): Promise<Person> {
    return this.withLock(async () => {
      const person = await this.get(id);
      const { name = person.name, email = person.email, isAdmin = person.isAdmin } = changes;
      if (email !== person.email) await this.refuseTaken(email);
      if (person.isAdmin && !isAdmin) {
        await this.refuseLastAdmin(id);
        // They may have kept a copy of a link that they were to hand over.
        await this.database.manager.delete(OneTimeLink, { issuerId: id });
      }
      await this.database.manager.update(Person, { id }, { name, email, isAdmin });
      return { ...person, name, email, isAdmin };
    });
  }

  /** Ends every other way in that the old password, or a link, may have opened. */
  setPassword(id: string, passwordHash: string, keptSessionId?: string): Promise<void> {
    return this.withLock(async () => {
      await this.database.manager.update(Person, { id }, { passwordHash });
      await this.database.manager.delete(OneTimeLink, { personId: id });
      await this.database.manager.delete(Session, { personId: id, ...(keptSessionId && { id: Not(keptSessionId) }) });
    });
  }

  /** Their sessions, links, roles and connections go with them. */
  remove(id: string): Promise<void> {
    return this.withLock(async () => {
      if ((await this.get(id)).isAdmin) await this.refuseLastAdmin(id);
      await this.database.manager.delete(Person, { id });
    });
  }

  /** Changes to people take turns, so that two admins cannot each demote the other. */
  withLock<Result>(work: () => Promise<Result>): Promise<Result> {
    return this.database.locked('people', work);
  }

  private async refuseTaken(email: string): Promise<void> {
    if (await this.findByEmail(email)) throw Problem.invalid({ field: 'email', message: 'already has an account' });
  }

  private async refuseLastAdmin(id: string): Promise<void> {
    const anotherAdmin = { id: Not(id), isAdmin: true, passwordHash: Not(IsNull()) };
    if (!(await this.database.manager.existsBy(Person, anotherAdmin))) {
      throw new Problem('in_use', 'This is the only admin who can sign in. Make someone else an admin first.');
    }
  }
}
