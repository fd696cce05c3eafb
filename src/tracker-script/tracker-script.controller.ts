import { Controller, Get, Req, Res } from '@nestjs/common';
import { ApiProduces, ApiTags } from '@nestjs/swagger';
import type { Request, Response } from 'express';
import { Endpoint } from '../platform/http/endpoint.decorator.js';
import { TrackerScriptService } from './tracker-script.service.js';

const HEADERS = {
  'Content-Type': 'text/javascript; charset=utf-8',
  // No page waits for a check of the script, and an upgrade reaches returning visitors within the hour.
  'Cache-Control': 'public, max-age=3600, stale-while-revalidate=86400',
  'Cross-Origin-Resource-Policy': 'cross-origin',
  // For snippets with `crossorigin`, which `integrity` requires.
  'Access-Control-Allow-Origin': '*',
};

@ApiTags('Events')
@Controller('script.js')
export class TrackerScriptController {
  constructor(private readonly scripts: TrackerScriptService) {}

  @Get()
  @ApiProduces('text/javascript')
  @Endpoint({
    access: 'public',
    summary: 'Get the tracker',
    description: 'The script that a site loads with `<script defer src=".../script.js" data-project="ID"></script>`.',
    returns: String,
  })
  async get(@Req() request: Request, @Res() response: Response): Promise<void> {
    const { plain, gzipped, etag } = await this.scripts.get();
    const compress = request.acceptsEncodings('gzip') !== false;
    response.set({ ...HEADERS, ETag: etag, ...(compress && { 'Content-Encoding': 'gzip' }) }).vary('Accept-Encoding');
    // `send` answers 304 if the ETag is the caller's.
    response.send(compress ? gzipped : plain);
  }
}
