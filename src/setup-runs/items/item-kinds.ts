import { Injectable } from '@nestjs/common';
import type { Project } from '../../projects/project.entity.js';
import type { Change } from '../recording/change.js';
import type { AnyKind } from './item-kind.js';

/** `changes` has what the transaction changed, one change an item, under the names of the kinds that have any. */
type ReconcileHook = (project: Project, changes: ReadonlyMap<string, Change[]>) => Promise<void>;

/** The registry through which features opt in, so that this module need not know any of them. */
@Injectable()
export class ItemKinds {
  /** Each kind comes after those that it refers to. */
  readonly all: AnyKind[] = [];
  readonly reconcileHooks: ReconcileHook[] = [];

  add(kind: AnyKind): void {
    this.all.push(kind);
    this.all.sort((one, other) => one.rank - other.rank);
  }

  named(name: string): AnyKind {
    const kind = this.all.find((candidate) => candidate.name === name);
    if (!kind) throw new Error(`No item kind is named ${name}`);
    return kind;
  }

  /**
   * For what follows from a write. An undo bypasses the features' services, so such work belongs here: the hook ends
   * every transaction that changed an item, undos and previews included.
   */
  onReconcile(hook: ReconcileHook): void {
    this.reconcileHooks.push(hook);
  }
}
