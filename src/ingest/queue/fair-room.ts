/**
 * Bounded room that no one tenant can fill: each may hold only as much as it leaves free. One tenant alone gets half,
 * two busy ones a third each, and a newcomer still finds room.
 */
export class FairRoom {
  private readonly held = new Map<string, number>();

  constructor(private free: number) {}

  /** Whether there was room. If so, `release` must follow. */
  claim(tenant: string, weight: number): boolean {
    const held = (this.held.get(tenant) ?? 0) + weight;
    if (held > this.free - weight) return false;
    this.held.set(tenant, held);
    this.free -= weight;
    return true;
  }

  release(tenant: string, weight: number): void {
    const held = (this.held.get(tenant) as number) - weight;
    if (held > 0) this.held.set(tenant, held);
    else this.held.delete(tenant);
    this.free += weight;
  }

  get isEmpty(): boolean {
    return this.held.size === 0;
  }
}
