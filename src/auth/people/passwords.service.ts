import { Injectable } from '@nestjs/common';
import { hash, verify } from '@node-rs/argon2';
import { networkOf } from '../throttle/network.js';
import { ThrottleService } from '../throttle/throttle.service.js';
import { newToken } from '../tokens.js';

/** Argon2id. Keyboards differ in how they compose accents, hence NFC. */
export const hashPassword = (password: string): Promise<string> => hash(password.normalize('NFC'));

interface PasswordAttempt {
  email: string;
  password: string;
  address: string | undefined;
}

@Injectable()
export class PasswordsService {
  private readonly decoyHash = hashPassword(newToken());

  constructor(private readonly throttle: ThrottleService) {}

  /** Takes as long, and is throttled alike, whether or not there is an account with a password. */
  matches({ email, password, address }: PasswordAttempt, passwordHash: string | null | undefined): Promise<boolean> {
    const network = networkOf(address);
    // One network runs out long before the account does, so that it cannot lock the account's owner out.
    const allowances = [
      { subject: `password from ${network}`, attempts: 100 },
      { subject: `password from ${network} for ${email}`, attempts: 10 },
      { subject: `password for ${email}`, attempts: 50 },
    ];
    return this.throttle.limitFailures(allowances, async () =>
      verify(passwordHash ?? (await this.decoyHash), password.normalize('NFC')),
    );
  }
}
