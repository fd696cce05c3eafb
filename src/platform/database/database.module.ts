import { ClsPluginTransactional } from '@nestjs-cls/transactional';
import { TransactionalAdapterTypeOrm } from '@nestjs-cls/transactional-adapter-typeorm';
import { Module, type OnApplicationShutdown, type OnModuleInit } from '@nestjs/common';
import { ClsModule } from 'nestjs-cls';
import { DataSource } from 'typeorm';
import { BackgroundJobs } from '../background-jobs.js';
import { Settings } from '../settings.js';
import { Database } from './database.js';
import { EmbeddedServer } from './embedded-server.js';
import { OpenDatabase } from './open-database.js';

@Module({
  providers: [
    {
      provide: OpenDatabase,
      inject: [Settings, EmbeddedServer],
      useFactory: (settings: Settings, launched: EmbeddedServer | undefined) => OpenDatabase.open(settings, launched),
    },
    { provide: DataSource, inject: [OpenDatabase], useFactory: (open: OpenDatabase) => open.dataSource },
  ],
  exports: [DataSource, OpenDatabase],
})
class DataSourceModule implements OnModuleInit, OnApplicationShutdown {
  constructor(
    private readonly open: OpenDatabase,
    private readonly jobs: BackgroundJobs,
  ) {}

  onModuleInit(): void {
    if (this.open.isEmbedded) this.jobs.every(300, 'maintain the embedded database', () => this.open.maintain());
  }

  onApplicationShutdown(): Promise<void> {
    return this.open.close();
  }
}

@Module({
  imports: [
    DataSourceModule,
    ClsModule.forRoot({
      global: true,
      plugins: [
        new ClsPluginTransactional({
          imports: [DataSourceModule],
          adapter: new TransactionalAdapterTypeOrm({ dataSourceToken: DataSource }),
        }),
      ],
    }),
  ],
  providers: [Database],
  exports: [Database, DataSourceModule],
})
export class DatabaseModule {}
