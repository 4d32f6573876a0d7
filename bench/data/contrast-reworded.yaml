# Contrast cases in which right and wrong answers are reworded alike, so that shared words do not tell them apart.
# Invented, and model-labelled.

- id: r01
  question: dishwasher not draining
  reference: "1. Switch the machine off at the wall.\n2. Take out the lower basket.\n3. Unscrew the filter and rinse it under the tap.\n4. Run the short cycle."
  right:
    paraphrase: Cut the power at the socket, lift the bottom rack away, then twist the strainer loose and wash it in the sink. Finish with a quick programme.
    terse: Power off, bottom rack out, clean the filter, quick wash.
  wrong:
    missing-step: Cut the power at the socket, lift the bottom rack away and finish with a quick programme.
    other-problem: Top up the rinse aid and the salt, and avoid crowding the glasses on the upper rack.

- id: r02
  question: can I bring my dog to the office
  reference: Dogs are allowed on Fridays. They must be kept on a lead, and they may not enter the canteen.
  right:
    paraphrase: You're welcome to have your pet with you on Fridays, provided it stays leashed and out of the cafeteria.
    verbose: Good news! Friday is the day when four-legged friends can come along. Just keep yours leashed, and note that the staff restaurant is off limits. A water bowl is a good idea.
  wrong:
    negated: You're welcome to have your pet with you on Fridays. It has to stay leashed, and it can join you in the cafeteria.
    other-problem: Visitors are welcome on any weekday, as long as they sign in at reception and wear a badge.

- id: r03
  question: my parcel arrived damaged
  reference: Take photos of the box and its contents. Then fill in the claim form. Keep the packaging until the courier has inspected it.
  right:
    paraphrase: Snap some pictures of the carton and what was inside, submit a claim, and hang on to the wrapping until the carrier has had a look.
  wrong:
    missing-step: Submit a claim, and hang on to the wrapping until the carrier has had a look.
    negated: Snap some pictures of the carton and what was inside and submit a claim. You can throw the wrapping away immediately.

- id: r04
  question: laptop battery drains overnight
  reference: "1. Update the firmware.\n2. Turn off wake on network.\n3. Use hibernate instead of sleep."
  right:
    paraphrase: Install the newest BIOS release, stop the network card from waking the computer, and hibernate it at night.
  wrong:
    missing-step: Install the newest BIOS release and hibernate it at night.
    other-problem: Dim the screen, close background apps and pick the power saver profile while you work.

- id: r05
  question: are unused holiday days carried over
  reference: Unused leave expires at the end of the year. It is not paid out.
  right:
    paraphrase: Whatever vacation you haven't taken by December 31 is lost, and you won't get money for it.
    terse: They lapse at year end, with no payout.
  wrong:
    negated: Whatever vacation you haven't taken by December 31 lapses, and you receive its value with your next salary.
    other-problem: Requests for leave go to your manager, ideally a fortnight ahead.

- id: r06
  question: how do I return a rental car after hours
  reference: "1. Fill the tank.\n2. Park in a marked bay.\n3. Note the mileage on the agreement.\n4. Drop the key in the box by the door."
  right:
    paraphrase: Refuel first, leave the vehicle in one of the signed spaces, write the odometer reading on your contract and post the key through the slot beside the entrance.
  wrong:
    missing-step: Refuel first, leave the vehicle in one of the signed spaces and post the key through the slot beside the entrance.
    other-problem: To extend your rental, phone the branch before it closes and have your contract to hand.

- id: r07
  question: is my data encrypted
  reference: All files are encrypted in transit and at rest. Our staff cannot read them.
  right:
    paraphrase: Yes. Your documents are protected by encryption both while travelling and while stored, and nobody who works here is able to see their contents.
  wrong:
    negated: Your documents are protected by encryption both while travelling and while stored, though our employees have full access to their contents.
    other-problem: We take nightly backups and keep them in two separate regions.

- id: r08
  question: the app logs me out all the time
  reference: Clear the browser's cookies. Then allow third-party cookies for our site and sign in again.
  right:
    paraphrase: Wipe the stored site data in your browser, add an exception so that we can set third-party cookies, and log back on.
  wrong:
    missing-step: Wipe the stored site data in your browser and log back on.
    negated: Wipe the stored site data in your browser, block third-party cookies for us, and log back on.

- id: r09
  question: what happens if I miss a payment
  reference: We send a reminder by email. If the bill is still unpaid a week later, the service is suspended.
  right:
    paraphrase: You'll get a nudge in your inbox, and should the invoice remain outstanding after seven days, we pause your account.
    terse: Email reminder first, suspension a week on.
  wrong:
    negated: You'll get a nudge in your inbox, but your service keeps running however long the invoice remains outstanding.
    wrong-value: You'll get a nudge in your inbox, and should the invoice remain outstanding after 30 days, we pause your account.

- id: r10
  question: bike brakes squeal
  reference: "1. Remove the wheel.\n2. Clean the disc with alcohol.\n3. Sand the pads lightly.\n4. Refit the wheel and test the brakes."
  right:
    paraphrase: Take the wheel off, wipe the rotor down with isopropanol, roughen the pads with some fine sandpaper, then put everything back and try braking.
  wrong:
    missing-step: Take the wheel off, roughen the pads with some fine sandpaper, then put everything back and try braking.
    other-problem: Oil the chain, wipe off the excess and spin the pedals backwards a few times.

- id: r11
  question: who can approve expenses
  reference: Your line manager approves expenses. You cannot approve your own claims.
  right:
    paraphrase: Sign-off comes from your direct supervisor; self-approval isn't possible.
  wrong:
    negated: Sign-off comes from your direct supervisor, or you can simply sign off your claims yourself.
    other-problem: Reimbursements are paid with your salary at the end of the month.

- id: r12
  question: video calls keep freezing
  reference: Move closer to the router or use a cable. Close other programs that use the network.
  right:
    paraphrase: Sit nearer to your Wi-Fi access point, or go wired, and quit anything else that is eating bandwidth.
    verbose: Sorry, that's annoying. A wired link is best, and failing that, get nearer to the Wi-Fi box. It also helps to exit whatever else is hogging your connection. Good luck with the next meeting!
  wrong:
    missing-step: Sit nearer to your Wi-Fi access point, or go wired.
    other-problem: Pick the right microphone in the meeting's audio menu and make sure that you aren't muted.

- id: r13
  question: how do I get a new badge
  reference: "1. Report the lost badge to security.\n2. Have your photo taken at reception.\n3. Collect the new badge the next day."
  right:
    paraphrase: Tell the guards that your pass has gone missing, stop by the front desk for a picture, and pick up the replacement the following day.
  wrong:
    missing-step: Tell the guards that your pass has gone missing, and pick up the replacement the following day.
    other-problem: Parking permits are issued by facilities, who need your number plate.

- id: r14
  question: does the warranty cover water damage
  reference: The warranty does not cover liquid damage. Repairs are available for a fee.
  right:
    paraphrase: Spills fall outside the guarantee, I'm afraid, but we can fix the device if you pay for it.
  wrong:
    negated: Spills fall within the guarantee, so we will fix the device free of charge.
    other-problem: You can register the product on our website with its serial number.

- id: r15
  question: Where do I hand in the form?
  reference: Give the signed form to your manager.
  right:
    paraphrase: Give the signed form to your supervisor.
  wrong:
    wrong-value: Give the signed form to your doctor.

- id: r16
  question: The lamp flickers.
  reference: Tighten the bulb and check the cable.
  right:
    paraphrase: Tighten the bulb and check the cord.
  wrong:
    wrong-value: Tighten the bulb and check the fuse.

- id: r17
  question: How do I prove the purchase?
  reference: Attach a photo of the receipt.
  right:
    paraphrase: Attach a picture of the receipt.
  wrong:
    wrong-value: Attach a photo of the product.

- id: r18
  question: When am I charged?
  reference: You are billed at the start of each month.
  right:
    paraphrase: You are billed at the beginning of each month.
  wrong:
    wrong-value: You are billed at the middle of each month.

- id: r19
  question: Which light shows that it is ready?
  reference: Wait for the small green light.
  right:
    paraphrase: Wait for the little green light.
  wrong:
    wrong-value: Wait for the small red light.

- id: r20
  question: How do I get the parcel back?
  reference: Take the slip to the nearest shop.
  right:
    paraphrase: Take the slip to the closest shop.
  wrong:
    wrong-value: Take the slip to the nearest bank.

- id: r21
  question: Who signs contracts?
  reference: Contracts are signed by the managing director.
  right:
    paraphrase: Contracts are signed by the chief executive.
  wrong:
    wrong-value: Contracts are signed by the sales team.

- id: r22
  question: Is shipping refunded?
  reference: Shipping is refunded in full when the item is faulty.
  right:
    paraphrase: Shipping is refunded completely when the item is faulty.
  wrong:
    wrong-value: Shipping is refunded in part when the item is faulty.

- id: r23
  question: Where are passwords kept?
  reference: Passwords are stored as salted hashes in the user table.
  right:
    paraphrase: Passwords are held as salted hashes in the user table.
  wrong:
    wrong-value: Passwords are stored as plain text in the user table.

- id: r24
  question: How do I clean the lens?
  reference: Wipe the lens with a dry cloth.
  right:
    paraphrase: Clean the lens with a dry cloth.
  wrong:
    wrong-value: Wipe the lens with a wet sponge.

- id: r25
  question: When do reports go out?
  reference: Reports are sent to the customer every morning.
  right:
    paraphrase: Reports are sent to the client every morning.
  wrong:
    wrong-value: Reports are sent to the supplier every morning.

- id: r26
  question: How is the queue ordered?
  reference: Jobs are taken from the queue by priority.
  right:
    paraphrase: Jobs are pulled from the queue by priority.
  wrong:
    wrong-value: Jobs are taken from the queue at random.
