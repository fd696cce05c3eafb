import { Module, type OnModuleInit } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import type { ExpressAdapter } from '@nestjs/platform-express';
import type { RequestHandler } from 'express';
import expressStaticGzip from 'express-static-gzip';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const BUILT_APP = fileURLToPath(new URL('../public/app', import.meta.url));

/** A client that asks for something unknown here must get a 404, not a page. */
const NOT_A_PAGE = /^\/(api|mcp|oauth|\.well-known|assets|script\.js|favicon\.ico)(\/|$)/i;

/** The browser's router knows the pages, so every page gets the same document. */
const sendIndex: RequestHandler = (request, response, next) => {
  if (!['GET', 'HEAD'].includes(request.method) || NOT_A_PAGE.test(request.path)) return next();
  response.sendFile('index.html', { root: BUILT_APP, headers: { 'Cache-Control': 'no-cache' } });
};

@Module({})
export class WebAppModule implements OnModuleInit {
  constructor(private readonly adapterHost: HttpAdapterHost<ExpressAdapter>) {}

  /** Nest has added every controller's routes by now, so these come last. */
  onModuleInit(): void {
    // An asset's name holds a hash of its content, and the build has compressed it already.
    const assets = expressStaticGzip(join(BUILT_APP, 'assets'), {
      enableBrotli: true,
      orderPreference: ['br'],
      index: false,
      serveStatic: { immutable: true, maxAge: '1y', redirect: false },
    });
    this.adapterHost.httpAdapter.use('/assets', assets);
    this.adapterHost.httpAdapter.use(sendIndex);
  }
}
