import { Module } from '@nestjs/common';
import { LinksService } from '../links/links.service.js';
import { PeopleService } from './people.service.js';

/** The part of access that needs no HTTP server, so that the command line can use it too. */
@Module({
  providers: [PeopleService, LinksService],
  exports: [PeopleService, LinksService],
})
export class PeopleModule {}
