import { Injectable } from '@nestjs/common';
import { Problem } from '../../platform/http/problem.js';
import type { Project } from '../../projects/project.entity.js';
import { listed, titleOf } from '../words.js';
import { type AnyKind, referencesOf } from './item-kind.js';
import { ItemKinds } from './item-kinds.js';
import { ItemReader, type ItemRow } from './item-reader.js';

/** The refusals that keep limits and references intact. They cannot race, as setup writes hold the project's lock. */
@Injectable()
export class ItemGuards {
  constructor(
    private readonly kinds: ItemKinds,
    private readonly reader: ItemReader,
  ) {}

  refuseAtLimit(kind: AnyKind, project: Project, count: number): void {
    const limit = kind.limit ? project.limits[kind.limit] : Infinity;
    if (count < limit) return;
    const remedy = 'Delete one first, or ask an instance admin to raise the limit.';
    throw new Problem('plan_limit', `The project has ${count} of at most ${limit} ${kind.noun}s. ${remedy}`);
  }

  async refuseMissingReferences(kind: AnyKind, projectId: string, fields: Record<string, unknown>): Promise<void> {
    const references = referencesOf(kind, fields);
    for (const target of this.kinds.all) {
      const wanted = references.filter((reference) => reference.kind === target.name);
      const found = await this.reader.byIds(
        target,
        projectId,
        wanted.map(({ id }) => id),
      );
      const missing = wanted.find(({ id }) => !found.some((row) => row.id === id));
      if (missing) {
        throw new Problem(
          'missing_reference',
          `${missing.field} refers to the ${target.noun} ${missing.id}, which this project does not have. ` +
            `List its ${target.noun}s, or create that one first.`,
        );
      }
    }
  }

  async refuseInUse(kind: AnyKind, item: ItemRow): Promise<void> {
    const users: { kind: AnyKind; row: ItemRow }[] = [];
    for (const other of this.kinds.all.filter(({ rank }) => rank > kind.rank)) {
      for (const row of await this.reader.mentioning(other, item.projectId, item.id)) {
        if (referencesOf(other, row).some(({ id }) => id === item.id)) users.push({ kind: other, row });
      }
    }
    if (users.length === 0) return;
    throw new Problem(
      'in_use',
      `The ${titleOf(kind, item)} is used by ${listed(users.map((user) => `the ${titleOf(user.kind, user.row)}`))}. ` +
        'Change or delete those first.',
      { usedBy: users.map((user) => ({ kind: user.kind.name, id: user.row.id, name: user.kind.nameOf(user.row) })) },
    );
  }
}
