# The support knowledge base of Tillbrook, an invented point-of-sale system for cafés and shops. Each ticket has its
# reference and two assistants' answers, all written for this demo. To grade one assistant:
#
#   answerkey run tickets.yaml --answer-column assistant_a
name: tillbrook-support
description: Tickets about Tillbrook, an invented point-of-sale system, with the answers of two assistants.
cases:
  - id: reader-pairing
    category: Card readers
    question: Card reader won't pair with the new tablet. It just blinks blue.
    reference: |
      1. On the old tablet, open **Settings > Hardware** and tap **Forget reader**.
      2. Hold the reader's power button for **10 seconds**, until the light turns amber.
      3. On the new tablet, tap **Add reader** and confirm the code shown on the reader.
    assistant_a: |
      The reader is still linked to your old tablet.

      1. On the old tablet, go to Settings > Hardware and tap Forget reader.
      2. Hold the power button on the reader for 10 seconds. The light turns amber.
      3. On the new tablet, tap Add reader, then confirm the code that the reader shows.
    assistant_b: |
      1. On the old tablet, open Settings > Hardware and tap Forget reader.
      2. Hold the reader's power button for 3 seconds, until the light turns amber.
      3. On the new tablet, tap Add reader and confirm the code shown on the reader.

  - id: reader-firmware
    category: Card readers
    question: Reader shows error R-204 and declines every contactless card.
    reference: |
      1. Charge the reader to at least **50%**.
      2. Open **Settings > Hardware** and tap **Update firmware**.
      3. Restart the reader when the update has finished.
    assistant_a: |
      R-204 goes away with a firmware update. First charge the reader to at least 50%. Then open Settings > Hardware
      and tap Update firmware. When the update has finished, restart the reader.
    assistant_b: |
      Charge the reader to 50% or more, open Settings > Hardware and tap Update firmware. Restart the reader once the
      update has finished.

  - id: offline-limit
    category: Card readers
    question: Can we still take cards when the internet is down?
    reference: >
      Yes. Offline mode accepts card payments of up to $200 each. The register must reconnect within 72 hours, or the
      stored payments expire.
    assistant_a: >
      Yes, offline mode accepts card payments up to $200 each. Make sure the register reconnects within 72 hours,
      because the stored payments expire after that.
    assistant_b: >
      Yes. Offline mode accepts card payments of up to $500 each. The register must reconnect within 72 hours, or the
      stored payments expire.

  - id: tips
    category: Card readers
    question: how do i get the reader to ask for a tip
    reference: |
      1. In the Back Office, open **Checkout > Tipping**.
      2. Turn on **Ask on reader**.
      3. Tap **Sync now** on each register.
    assistant_a: |
      1. Sign in to the Back Office and open Checkout > Tipping.
      2. Turn on Ask on reader.
      3. On each register, tap Sync now so that it picks up the change.
    assistant_b: |
      Open Checkout > Tipping in the Back Office and turn on Ask on reader. Then tap Sync now on each register.

  - id: printer-offline
    category: Printers
    question: Kitchen printer shows as offline since we changed our router.
    reference: |
      1. Hold the **Feed** button while you switch the printer on, to print its IP address.
      2. Open **Settings > Printers** and enter that address with port **9100**.
      3. Reserve the address in the router, so that it does not change again.
    assistant_a: |
      The new router has given the printer a new address.

      1. Switch the printer on while holding the Feed button. It prints its IP address.
      2. In Settings > Printers, enter that address with port 9100.
      3. Reserve the address in your router so it does not change again.
    assistant_b: |
      1. Hold the Feed button while you switch the printer on, to print its IP address.
      2. Open Settings > Printers and enter that address with port 8080.
      3. Reserve the address in the router, so that it does not change again.

  - id: blank-receipts
    category: Printers
    question: Receipts come out completely blank after we put in a new roll.
    reference: >
      The roll is upside down. Thermal paper prints on one side only, so turn the roll over until the paper feeds from
      underneath.
    assistant_a: >
      Your roll is most likely upside down, and thermal paper only prints on one side. Turn the roll over so that the
      paper feeds from underneath.
    assistant_b: >
      Blank receipts usually mean that the ink has run out. Order a replacement cartridge from your supplier and clean
      the nozzles before you fit it.

  - id: cash-drawer
    category: Printers
    question: The cash drawer stopped opening after a sale.
    reference: |
      1. Check that the drawer's cable is in the printer's **DK port**.
      2. Turn the drawer's key to the **vertical** position.
      3. Open **Settings > Printers** and turn on **Open drawer after cash sale**.
    assistant_a: |
      1. Check that the drawer cable is plugged into the DK port on the printer.
      2. Turn the key in the drawer to the vertical position.
      3. Under Settings > Printers, turn on Open drawer after cash sale.
    assistant_b: |
      Check that the drawer's cable is in the DK port of the printer, and turn the drawer's key to the vertical
      position. Then open Settings > Printers and turn on Open drawer after cash sale.

  - id: receipt-logo
    category: Printers
    question: Our logo prints as a black box on receipts.
    reference: >
      Upload the logo again under Branding > Receipts as a PNG with a white background, at most 384 pixels wide.
    assistant_a: >
      Save the logo as a PNG with a white background, at most 384 pixels wide, and upload it again under
      Branding > Receipts.
    assistant_b: >
      Upload your logo again under Branding > Receipts. Use a PNG with a white background that is at most 384 pixels
      wide.

  - id: forgotten-pin
    category: Staff
    question: One of our baristas forgot her PIN and is locked out of the register.
    reference: |
      1. In the Back Office, open **Team** and select the employee.
      2. Click **Reset PIN**.
      3. Have the employee enter the temporary PIN within **15 minutes** and choose a new one.
    assistant_a: |
      Open Team in the Back Office and select the employee, then click Reset PIN. She has to enter the temporary PIN
      within 15 minutes, and can then choose a new one.
    assistant_b: |
      I'm sorry, but I can't help with PINs or account access. Please contact your administrator.

  - id: refund-permission
    category: Staff
    question: Shift leads get "Not authorised" when they try to refund.
    reference: |
      1. Open **Team > Roles** and select **Shift lead**.
      2. Turn on **Issue refunds** and save.
      3. Have the shift leads sign out and sign in again.
    assistant_a: |
      1. Go to Team > Roles and select Shift lead.
      2. Turn on Issue refunds, then save.
      3. Ask your shift leads to sign out and sign in again.
    assistant_b: |
      Open Team > Roles, select Shift lead, turn on Issue refunds and save. The shift leads then need to sign out and
      sign in again.

  - id: change-owner
    category: Staff
    question: I've sold the shop. How do I hand the account to the new owner?
    reference: |
      1. Download your tax reports from **Reports > Tax**, because you lose access afterwards.
      2. Invite the new owner under **Team** with the **Admin** role.
      3. Open **Account > Ownership** and click **Transfer**.
    assistant_a: |
      1. Download your tax reports from Reports > Tax first, as you will lose access afterwards.
      2. Under Team, invite the new owner with the Admin role.
      3. Open Account > Ownership and click Transfer.
    assistant_b: |
      1. Invite the new owner under Team with the Admin role.
      2. Open Account > Ownership and click Transfer.
      3. Download your tax reports from Reports > Tax.

  - id: payout-timing
    category: Payments
    question: When does the money from card sales reach our bank?
    reference: >
      Card sales are paid out after 2 business days. Sales made after 10 pm count towards the next day.
    assistant_a: >
      Card sales are paid out after 3 business days. Any sales made after 10 pm count towards the next day.
    assistant_b: >
      Payouts for card sales arrive after 2 business days, and sales made after 10 pm count towards the next day.

  - id: double-charge
    category: Payments
    question: A customer says she was charged twice, but I only see one sale. Should I refund her?
    reference: >
      Do not refund the sale. The second charge is a temporary hold, and her bank releases it within 5 business days.
    assistant_a: >
      No, do not refund the sale. The second charge is only a temporary hold, which her bank releases within
      5 business days.
    assistant_b: >
      Yes, refund the sale. The second charge is a temporary hold, and her bank releases it within 5 business days.

  - id: partial-refund
    category: Payments
    question: How do I refund just one item from a bigger order?
    reference: |
      1. Open **Sales** and select the order.
      2. Tap **Refund** and choose **By item**.
      3. Tick the item and tap **Confirm**.
    assistant_a: |
      Open Sales and select the order. Tap Refund, choose By item, tick the item you want to refund and tap Confirm.
    assistant_b: |
      1. Open Sales and select the order in question.
      2. Tap Refund, then choose By item.
      3. Tick the item and tap Confirm.

  - id: change-bank
    category: Payments
    question: We have a new bank account. Where do I change it?
    reference: |
      1. Sign in as the owner and open **Account > Payouts**.
      2. Click **Change bank account** and enter the new details.
      3. Enter the amount of the test deposit under **Verify**. Payouts are paused until you do.
    assistant_a: |
      1. Sign in as the owner and go to Account > Payouts.
      2. Click Change bank account and enter your new details.
      3. When the test deposit arrives, enter its amount under Verify. Payouts are paused until you do.
    assistant_b: |
      Sign in as the owner, open Account > Payouts, click Change bank account and enter the new details. That's all!

  - id: menu-import
    category: Menu and stock
    question: Menu import fails with "Invalid price in row 2".
    reference: |
      1. Remove the currency symbols from the **Price** column.
      2. Save the file as **CSV UTF-8**.
      3. Upload it again under **Menu > Import**.
    assistant_a: |
      The importer wants plain numbers. Remove the currency symbols from the Price column, save the file as CSV UTF-8,
      and upload it again under Menu > Import.
    assistant_b: |
      1. Remove all currency symbols from the Price column.
      2. Save your file as CSV UTF-8.
      3. Upload the file again under Menu > Import.

  - id: low-stock
    category: Menu and stock
    question: Not getting any low stock emails
    reference: |
      1. Open the item under **Menu > Items** and turn on **Track stock**.
      2. Set **Alert at** to the quantity that should trigger the email.
      3. Add your address under **Account > Notifications**.
    assistant_a: |
      Open the item under Menu > Items and turn on Track stock. Then set Alert at to the quantity that should trigger
      the email.
    assistant_b: |
      Please check your spam folder, and make sure that your mailbox is not full.

  - id: happy-hour
    category: Menu and stock
    question: Can prices drop automatically for happy hour?
    reference: >
      Yes, on the Plus plan. Create a discount under Menu > Discounts and give it a schedule with the days and hours.
    assistant_a: >
      Yes, if you are on the Plus plan. Under Menu > Discounts, create a discount and give it a schedule with the days
      and hours of your happy hour.
    assistant_b: >
      Yes, the Plus plan can do that. Create a discount under Menu > Discounts, and give it a schedule with the right
      days and hours.

  - id: sync-stuck
    category: Registers
    question: Register has been stuck on "Syncing 14 sales" all morning.
    reference: |
      1. Open **Settings > Support** and tap **Export unsynced sales**.
      2. Tap **Clear local data**.
      3. Sign in again and tap **Import sales** to restore the export.
    assistant_a: |
      Keep to this order, or the 14 sales will be lost.

      1. In Settings > Support, tap Export unsynced sales.
      2. Tap Clear local data.
      3. Sign in again, then tap Import sales to restore the export.
    assistant_b: |
      1. Tap Clear local data.
      2. Open Settings > Support and tap Export unsynced sales.
      3. Sign in again and tap Import sales to restore the export.

  - id: business-day
    category: Registers
    question: We close at 2 am and the late sales land in the next day's report.
    reference: >
      Open Reports > Settings and set Business day ends to a time after you close, such as 4 am. Past reports do not
      change.
    assistant_a: >
      In Reports > Settings, set Business day ends to a time after you close, such as 4 am. Note that past reports do
      not change.
    assistant_b: >
      Open Reports > Settings and set Business day ends to 4 am, or another time after you close. Your past reports do
      not change.
