import { Injectable, type OnModuleInit } from '@nestjs/common';
import { verify } from '@node-rs/argon2';
import { createHmac, timingSafeEqual } from 'node:crypto';
import { SecretsService } from '../../auth/secrets/secrets.service.js';
import { networkOf } from '../../auth/throttle/network.js';
import { ThrottleService } from '../../auth/throttle/throttle.service.js';
import { hashToken } from '../../auth/tokens.js';
import { Clock } from '../../platform/clock.js';
import { Problem } from '../../platform/http/problem.js';
import type { ShareLink } from '../links/share-link.entity.js';
import type { SharePassDto } from './shared-page.dto.js';

const PASS_MS = 12 * 3_600_000;

/**
 * A pass is the signed proof that its holder knew a link's password. The page sends it as a header, because inside
 * another site's frame it may get no cookies.
 */
@Injectable()
export class PassesService implements OnModuleInit {
  private secret!: string;

  constructor(
    private readonly clock: Clock,
    private readonly secrets: SecretsService,
    private readonly throttle: ThrottleService,
  ) {}

  async onModuleInit(): Promise<void> {
    this.secret = await this.secrets.get('share passes');
  }

  async issue(link: ShareLink, password: string, address: string | undefined): Promise<SharePassDto> {
    const { id, passwordHash } = link;
    if (!passwordHash) throw Problem.invalid({ field: 'password', message: 'is not needed for this link' });
    // One network runs out long before the link does, so that it cannot lock the other readers out.
    const allowances = [
      { subject: `share password from ${networkOf(address)} for ${id}`, attempts: 10 },
      { subject: `share password for ${id}`, attempts: 100 },
    ];
    const matches = await this.throttle.limitFailures(allowances, () =>
      verify(passwordHash, password.normalize('NFC')),
    );
    if (!matches) throw new Problem('unauthenticated', 'The password is wrong.');

    const expiresAt = new Date(this.clock.now().getTime() + PASS_MS);
    return { pass: this.sign(link, expiresAt.getTime()), expiresAt };
  }

  admits(link: ShareLink, pass = ''): boolean {
    if (!link.passwordHash) return true;
    const expiry = Number.parseInt(pass);
    return expiry > this.clock.now().getTime() && timingSafeEqual(hashToken(pass), hashToken(this.sign(link, expiry)));
  }

  private sign({ id }: ShareLink, expiry: number): string {
    return `${expiry}.${createHmac('sha256', this.secret).update(`${id} ${expiry}`).digest('base64url')}`;
  }
}
