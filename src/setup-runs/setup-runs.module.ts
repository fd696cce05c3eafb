import { Module } from '@nestjs/common';
import { ProjectsModule } from '../projects/projects.module.js';
import { ItemGuards } from './items/item-guards.js';
import { ItemKinds } from './items/item-kinds.js';
import { ItemNames } from './items/item-names.js';
import { ItemReader } from './items/item-reader.js';
import { ItemStores } from './items/item-store.js';
import { ItemSubscriber } from './recording/item.subscriber.js';
import { Recorder } from './recording/recorder.js';
import { SetupTransaction } from './recording/setup-transaction.js';
import { ChangesService } from './runs/changes.service.js';
import { RunsController } from './runs/runs.controller.js';
import { RunsService } from './runs/runs.service.js';
import { LaterRuns } from './undo/later-runs.js';
import { PlanWriter } from './undo/plan-writer.js';
import { UndoReporter } from './undo/undo-reporter.js';
import { UndoSelector } from './undo/undo-selector.js';
import { UndoController } from './undo/undo.controller.js';
import { UndoService } from './undo/undo.service.js';

@Module({
  imports: [ProjectsModule],
  controllers: [RunsController, UndoController],
  providers: [
    ...[ItemGuards, ItemKinds, ItemNames, ItemReader, ItemStores],
    ...[ItemSubscriber, Recorder, SetupTransaction],
    ...[ChangesService, RunsService],
    ...[LaterRuns, PlanWriter, UndoReporter, UndoSelector, UndoService],
  ],
  exports: [ItemKinds, ItemStores, RunsService, SetupTransaction],
})
export class SetupRunsModule {}
