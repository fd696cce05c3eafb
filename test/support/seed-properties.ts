import fc from 'fast-check';

// Seeded, so that CI is repeatable. SEED=7 npm test tries other cases.
fc.configureGlobal({ seed: Number(process.env.SEED ?? 2027) });
