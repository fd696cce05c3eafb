import { Injectable } from '@nestjs/common';
import type { Caller } from '../../auth/caller.js';
import { ConnectionsService } from '../../auth/connections/connections.service.js';
import { LinksService } from '../../auth/links/links.service.js';
import { PeopleService } from '../../auth/people/people.service.js';
import { type PersonDto, toAccountDto, toPersonDto } from '../../auth/people/person.dto.js';
import { Person } from '../../auth/people/person.entity.js';
import { Database } from '../../platform/database/database.js';
import { findPage, mapPage, type Page, type PageQuery } from '../../platform/http/page.js';
import { Problem } from '../../platform/http/problem.js';
import type { AddedMemberDto, AddMemberDto, MemberDto } from './member.dto.js';
import { Member, type Role } from './member.entity.js';

const toMemberDto = (person: PersonDto, role: Role): MemberDto => ({
  ...toAccountDto(person),
  status: person.status,
  role,
});

const noSuchMember = (): Problem => new Problem('not_found', 'The project has no member with this id.');

/** A project may lose its last owner, because every admin is one too. */
@Injectable()
export class MembersService {
  constructor(
    private readonly database: Database,
    private readonly people: PeopleService,
    private readonly links: LinksService,
    private readonly connections: ConnectionsService,
  ) {}

  list(projectId: string, page: PageQuery): Promise<Page<MemberDto>> {
    return this.database.snapshot(async () => {
      const members = await this.database.manager.findBy(Member, { projectId });
      const roles = new Map(members.map(({ personId, role }) => [personId, role]));
      const query = this.database.manager
        .createQueryBuilder(Person, 'person')
        .where('person.id = ANY(:ids)', { ids: [...roles.keys()] });
      return mapPage(await findPage(query, page), (person) =>
        toMemberDto(toPersonDto(person), roles.get(person.id) as Role),
      );
    });
  }

  add(caller: Caller, projectId: string, { email, role }: AddMemberDto): Promise<AddedMemberDto> {
    return this.people.withLock(async () => {
      const known = await this.people.findByEmail(email);
      if (!known && !caller.person.isAdmin) {
        throw Problem.invalid({ field: 'email', message: 'has no account; ask an admin to invite them' });
      }
      const person = known
        ? { ...toPersonDto(known), invitation: null }
        : await this.links.invite({ email, isAdmin: false }, caller.person.id);

      const member = { projectId, personId: person.id };
      if (await this.database.manager.existsBy(Member, member)) {
        throw Problem.invalid({ field: 'email', message: 'is already a member' });
      }
      await this.database.manager.insert(Member, { ...member, role });
      return { ...toMemberDto(person, role), invitation: person.invitation };
    });
  }

  async setRole(projectId: string, personId: string, role: Role): Promise<MemberDto> {
    const { affected } = await this.database.manager.update(Member, { projectId, personId }, { role });
    if (!affected) throw noSuchMember();
    return toMemberDto(toPersonDto(await this.people.get(personId)), role);
  }

  remove(projectId: string, personId: string): Promise<void> {
    return this.database.transaction(async () => {
      const { affected } = await this.database.manager.delete(Member, { projectId, personId });
      if (!affected) throw noSuchMember();
      // Adding them again must not wake their old connections. An admin loses nothing by leaving.
      if (!(await this.people.get(personId)).isAdmin) await this.connections.withdrawProject(projectId, personId);
    });
  }
}
