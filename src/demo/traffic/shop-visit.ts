import type { SentElement, SentEvent } from '../../ingest/wire/sent-event.js';
import type { Arrival } from './arrivals.js';
import { articleRanked, CATEGORIES, type Product, productRanked } from './catalogue.js';
import type { Random } from './random.js';
import type { Visitor } from './visitors.js';

export interface Shop {
  origin: string;
  products: number;
  articles: number;
}

export interface TimedEvent {
  /** In milliseconds since 1970. */
  at: number;
  event: SentEvent;
}

/** A page returns the next one, or nothing when the visitor leaves. */
type Page = () => Page | undefined;

const button = (text: string, more?: SentElement): SentElement => ({ tag: 'button', text, area: 'main', ...more });
const link = (text: string, href: string, area = 'main'): SentElement => ({ tag: 'a', text, href, area });

/** One visitor's way through the shop, from a landing page to wherever they leave. */
export class ShopVisit {
  private readonly events: TimedEvent[] = [];
  private readonly cart: Product[] = [];
  private url = '';

  constructor(
    private readonly shop: Shop,
    private readonly visitor: Visitor,
    private readonly arrival: Arrival,
    private readonly random: Random,
    private now: number,
  ) {}

  walk(): TimedEvent[] {
    let page: Page | undefined = this.random.weighted<Page>([
      [30, () => this.home()],
      [38, () => this.product(this.anyProduct())],
      [14, () => this.category(this.anyCategory())],
      [18, () => this.article()],
    ]);
    while (page) page = page();
    return this.events;
  }

  private home(): Page | undefined {
    if (this.viewAndLeave('/')) return undefined;
    if (this.random.chance(0.2))
      return this.follow({ tag: 'form', elementId: 'search', area: 'header' }, () => this.search());
    if (this.random.chance(0.1)) return this.follow(link('Shipping', '/shipping', 'footer'), () => this.shipping());
    return this.random.chance(0.6) ? this.toCategory() : this.toProduct();
  }

  private category(name: string): Page | undefined {
    if (this.viewAndLeave(`/collections/${name}`)) return undefined;
    if (this.random.chance(0.25)) {
      const filter = button('Filter', { elementId: 'filter' });
      this.click(filter);
      if (this.visitor.onPhone && this.random.chance(0.15)) this.problem('slow', filter);
    }
    return this.toProduct();
  }

  private search(): Page | undefined {
    return this.viewAndLeave(`/search?q=${this.anyCategory()}`) ? undefined : this.toProduct();
  }

  private shipping(): Page | undefined {
    return this.viewAndLeave('/shipping') ? undefined : this.toCategory();
  }

  private article(): Page | undefined {
    if (this.viewAndLeave(articleRanked(this.random.zipf(this.shop.articles)), 1.5)) return undefined;
    if (this.random.chance(0.15)) {
      this.click({ tag: 'form', elementId: 'newsletter', area: 'footer' });
      this.custom('signup', { list: 'newsletter' });
    }
    if (this.random.chance(0.15)) this.followOut('download', 'Care guide', `${this.shop.origin}/files/care-guide.pdf`);
    if (this.random.chance(0.1)) this.followOut('outbound', 'Our wool farm', 'https://wool-farm.example/');
    return this.random.chance(0.6) ? this.toProduct() : undefined;
  }

  private product(product: Product): Page | undefined {
    if (this.viewAndLeave(product.path)) return undefined;
    if (this.random.chance(0.04)) this.clickInVain({ tag: 'img', text: 'Product photo', area: 'main' });
    if (this.random.chance(0.015)) this.clickInVain(button('Size guide', { elementId: 'size-guide' }));
    if (this.random.chance(0.4)) this.click(button(this.random.pick(['S', 'M', 'L', 'XL']), { track: 'size' }));
    if (this.random.chance(0.2 * this.arrival.intent)) {
      this.click(button('Add to cart', { elementId: 'add-to-cart', track: 'add-to-cart' }));
      this.cart.push(product);
    }
    if (this.cart.length > 0 && this.random.chance(0.7))
      return this.follow(link('Cart', '/cart', 'header'), () => this.basket());
    return this.random.chance(0.6) ? this.toProduct() : this.toCategory();
  }

  private basket(): Page | undefined {
    if (this.viewAndLeave('/cart')) return undefined;
    if (this.random.chance(0.2)) {
      const coupon = button('Apply coupon', { elementId: 'coupon' });
      this.click(coupon);
      if (this.random.chance(0.4)) this.problem('error', coupon, "Cannot read properties of null (reading 'rate')");
    }
    return this.follow(button('Checkout', { elementId: 'checkout', track: 'checkout' }), () => this.checkout());
  }

  private checkout(): Page | undefined {
    if (this.viewAndLeave('/checkout', this.visitor.onPhone ? 1.6 : 0.9)) return undefined;
    const payment = this.random.pick(['card', 'card', 'paypal']);
    this.click(button('Pay now', { elementId: 'pay', track: 'pay' }));
    this.view('/thanks', payment === 'paypal' ? 'https://www.paypal.com/' : undefined);
    const amount = this.cart.reduce((cents, product) => cents + product.cents, 0) / 100;
    const props = { payment, category: (this.cart[0] as Product).category, items: this.cart.length };
    this.custom('purchase', props, { amount, currency: this.visitor.currency });
    return undefined;
  }

  private toProduct(): Page {
    const product = this.anyProduct();
    return this.follow(link(product.name, product.path), () => this.product(product));
  }

  private toCategory(): Page {
    const name = this.anyCategory();
    return this.follow(link(name, `/collections/${name}`, 'nav'), () => this.category(name));
  }

  private anyProduct(): Product {
    return productRanked(this.random.zipf(this.shop.products));
  }

  private anyCategory(): string {
    return CATEGORIES[this.random.zipf(CATEGORIES.length)] as string;
  }

  private follow(element: SentElement, next: Page): Page {
    this.click(element);
    return next;
  }

  private followOut(name: string, text: string, url: string): void {
    this.click(link(text, url.replace(this.shop.origin, '')));
    this.custom(name, { url });
  }

  private clickInVain(element: SentElement): void {
    this.click(element);
    if (this.random.chance(0.4)) {
      for (let again = 0; again < 2; again++) this.add(250, { type: 'click', element });
      this.problem('rage', element);
    }
    this.problem('dead', element);
  }

  /** Views a page, and tells whether the visitor leaves it without doing anything. Most do so on their first page. */
  private viewAndLeave(path: string, reluctance = 1): boolean {
    this.view(path);
    return this.random.chance((this.events.length === 1 ? 0.4 : 0.27) * reluctance);
  }

  private view(path: string, detour?: string): void {
    const isFirst = this.events.length === 0;
    const referrer = isFirst ? this.arrival.referrer : (detour ?? this.url);
    this.url = this.shop.origin + path + (isFirst ? (this.arrival.query ?? '') : '');
    this.add(isFirst ? 0 : 300 + this.random.below(900), { type: 'pageview', ...(referrer && { referrer }) });
  }

  private click(element: SentElement): void {
    this.add(Math.round(2000 * 40 ** this.random.next()), { type: 'click', element });
  }

  private problem(kind: SentEvent['kind'], element: SentElement, message?: string): void {
    this.add(100, { type: 'problem', kind, element, ...(message && { message }) });
  }

  private custom(name: string, props: SentEvent['props'], revenue?: SentEvent['revenue']): void {
    this.add(50, { type: 'custom', name, props, ...(revenue && { revenue }) });
  }

  private add(afterMs: number, event: SentEvent): void {
    this.now += afterMs;
    this.events.push({ at: this.now, event: { ...event, url: this.url } });
  }
}
