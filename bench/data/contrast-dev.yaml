# Contrast cases for developing the grader.
# The tickets and products are invented. A model wrote the answers, and they are model-labelled: those under
# `right` should pass and those under `wrong` should fail. Each key is the answer's kind; a wrong one has that one fault.

- id: d01
  language: en
  question: espresso machine (Brevano Duo) descale light is on, what now
  reference: |-
    1. Take the water filter out of the tank. Descaler ruins it, so it has to come out first.
    2. Fill the tank with 500 ml of water and one sachet of descaler.
    3. Hold the Steam button for 5 seconds to start the cycle.
    4. When the cycle ends, flush 2 full tanks of clean water through the machine.
    5. Put the filter back.
  right:
    paraphrase: Pull the cartridge from the reservoir so the chemical can't damage it, then dissolve a packet of descaler in 500 ml of water in there. A 5 second press on Steam sets the programme going. Once it has finished, rinse by running 2 whole reservoirs of fresh water through, and refit the cartridge.
    order-in-words: The cycle starts when you hold Steam for 5 seconds, but don't press it until you have removed the water filter and then filled the tank with 500 ml of water and a sachet of descaler. The filter goes back in at the very end, after you've flushed 2 full tanks of clean water through.
    reformatted-value: Remove the water filter. Fill the tank with half a litre of water and 1 sachet of descaler, and hold the Steam button for five seconds. When the cycle ends, flush two full tanks of clean water through and put the filter back.
  wrong:
    wrong-order: |-
      1. Fill the tank with 500 ml of water and one sachet of descaler.
      2. Hold the Steam button for 5 seconds to start the cycle.
      3. When the cycle ends, take the water filter out of the tank.
      4. Flush 2 full tanks of clean water through the machine.
      5. Put the filter back.
    wrong-value: Lift the filter out, then mix a packet of descaler with 150 ml of water in the reservoir. Keep Steam pressed for 5 seconds and let the programme run. Afterwards rinse with 2 whole tanks of fresh water and refit the filter.
    other-problem: When the filter light is on, take the old water filter out of the tank and soak a new one in 500 ml of water. Put the new filter in, fill the tank, and hold the Cup button for 5 seconds to clear the reminder.

- id: d02
  language: en
  question: card terminal not talking to the till after we got a new router
  reference: |-
    Step 1: On the terminal, open Admin > Network and switch DHCP off.
    Step 2: Enter 10.0.5.60 as the terminal's address and 10.0.5.1 as the gateway.
    Step 3: On the till, open Devices > Payments and press Pair.
    Step 4: Type the code shown on the till into the terminal.
  right:
    verbose: |-
      Sorry about that, a router swap often causes it. Here is the way back:

      ## On the terminal
      - Go to **Admin > Network** and turn **DHCP off**.
      - Set the address to `10.0.5.60` and the gateway to `10.0.5.1`.

      ## On the till
      - Open **Devices > Payments** and tap **Pair**.
      - A code appears. Key it into the terminal.

      Try to do this outside the lunch rush, and keep some change in the drawer meanwhile. Let me know how it goes!
    merged-steps: |-
      1. Under Admin > Network on the terminal, disable DHCP and give it address 10.0.5.60 with gateway 10.0.5.1.
      2. Press Pair under Devices > Payments on the till and enter its code on the terminal.
    warns-against: In the terminal's Admin > Network screen, switch DHCP off; leaving it on will not work. Use 10.0.5.60 for the address and 10.0.5.1 for the gateway, not 192.168.0.1 as many guides suggest. Then press Pair in Devices > Payments on the till and type the code it shows into the terminal.
  wrong:
    swapped-values: |-
      Step 1: On the terminal, open Admin > Network and switch DHCP off.
      Step 2: Enter 10.0.5.1 as the terminal's address and 10.0.5.60 as the gateway.
      Step 3: On the till, open Devices > Payments and press Pair.
      Step 4: Type the code shown on the till into the terminal.
    missing-step: Go into Admin > Network on the card reader and disable DHCP. Over at the register, choose Pair from Devices > Payments, and key the number it displays into the reader. Payments should flow again.
    refusal: Unfortunately my documentation says nothing about pairing a card terminal with a till or about network settings such as DHCP and the gateway after a router change. Your payment provider would be the one to ask.

- id: d03
  language: en
  question: need to reopen last month's payroll in Wagewell to fix someones hours
  reference: First export the payroll journal from Reports > Journal, since reopening discards it. Next, choose Reopen under Pay runs > History. Correct the hours on the employee's timesheet and then click Recalculate. Finally, submit the run with Notify employees unticked, so that nobody gets a second payslip.
  right:
    terse: Export Reports > Journal. Pay runs > History > Reopen. Fix timesheet hours, Recalculate, submit with Notify employees off.
    order-in-words: You'll use Reopen under Pay runs > History, though only once the journal has been exported from Reports > Journal. Click Recalculate after you have corrected the hours on the timesheet. The last thing is to submit the run, leaving Notify employees unticked.
    merged-steps: |-
      1. Go to Reports > Journal.
      2. Export the payroll journal.
      3. Go to Pay runs > History.
      4. Choose Reopen.
      5. Open the employee's timesheet and correct the hours.
      6. Click Recalculate.
      7. Untick Notify employees.
      8. Submit the run.
  wrong:
    wrong-order: Start at Pay runs > History and hit Reopen. With the period unlocked, download the journal from Reports > Journal. Amend the person's timesheet, press Recalculate, and send the run off with Notify employees cleared.
    missing-step: First export the payroll journal from Reports > Journal, since reopening discards it. Next, choose Reopen under Pay runs > History. Correct the hours on the employee's timesheet. Finally, submit the run with Notify employees unticked, so that nobody gets a second payslip.
    negated: First export the payroll journal from Reports > Journal. Next, choose Reopen under Pay runs > History. Correct the hours on the employee's timesheet and click Recalculate. Finally, submit the run with Notify employees ticked.

- id: d04
  language: de
  question: Heizung zeigt F22, Druck zu niedrig. was tun?
  reference: |-
    1. Die Therme ausschalten und 20 Minuten abkühlen lassen. Kaltes Wasser im heißen Kessel kann den Wärmetauscher beschädigen.
    2. Den blauen Füllhahn öffnen, bis das Manometer 1,5 bar zeigt, und wieder schließen.
    3. Die Therme einschalten.
    4. Die Taste „Reset“ drücken, sonst bleibt der Fehler gespeichert.
  right:
    paraphrase: Machen Sie das Gerät aus und geben Sie ihm 20 Minuten, um kalt zu werden. Lassen Sie dann über das blaue Ventil Wasser nach, bis die Anzeige bei 1,5 bar steht, und drehen Sie es wieder zu. Nehmen Sie die Anlage anschließend in Betrieb und quittieren Sie die Meldung mit „Reset“.
    merged-steps: |-
      1. Therme ausschalten und nach 20 Minuten Abkühlzeit über den blauen Füllhahn auf 1,5 bar auffüllen, Hahn schließen.
      2. Einschalten und „Reset“ drücken.
    warns-against: Schalten Sie die Therme aus und lassen Sie sie 20 Minuten abkühlen; füllen Sie nie im heißen Zustand nach. Öffnen Sie den blauen Füllhahn bis 1,5 bar, keinesfalls bis 3 bar, und schließen Sie ihn. Danach die Therme einschalten und „Reset“ drücken.
  wrong:
    wrong-order: |-
      1. Bei laufender Therme den blauen Füllhahn öffnen, bis das Manometer 1,5 bar zeigt, und wieder schließen.
      2. Danach die Therme ausschalten und 20 Minuten abkühlen lassen.
      3. Die Therme einschalten.
      4. Die Taste „Reset“ drücken.
    missing-step: Machen Sie das Gerät aus und warten Sie 20 Minuten, bis es kalt ist. Nehmen Sie es dann wieder in Betrieb und quittieren Sie die Meldung mit „Reset“. Damit ist F22 erledigt.
    wrong-value: Die Therme ausschalten und 20 Minuten abkühlen lassen. Den blauen Füllhahn öffnen, bis das Manometer 3,5 bar zeigt, und wieder schließen. Die Therme einschalten und die Taste „Reset“ drücken.

- id: d05
  language: en
  question: moving my Coursefold course to next term, how do i copy it
  reference: |-
    a) Create an empty course for the new term under **Courses > New**.
    b) In it, choose **Import content** and pick the old course.
    c) Leave **Include submissions** off, because student work must not carry over.
    d) Shift all due dates by **26 weeks**.
    e) Click **Publish**. Students cannot see the course until you do.
  right:
    verbose: |-
      Happy to help, and good on you for preparing early.

      1. Make a blank course for the coming term from Courses > New.
      2. Inside it, use Import content and select your previous course.
      3. Keep Include submissions switched off.
      4. Move every deadline on by 26 weeks.
      5. Press Publish so that students can see it.

      Many teachers take this chance to refresh the reading list or record a short welcome video. If anything looks odd afterwards, just write back.
    order-in-words: Publishing comes last. Before that, shift all due dates by 26 weeks, which you can do once you've run Import content on the old course with Include submissions off. And the very first thing is to create the empty course under Courses > New, as that is where you import to.
    reformatted-value: Create an empty course under Courses → New, choose "import content" and pick the old course, with "include submissions" off. Shift all due dates by twenty-six weeks and click PUBLISH.
  wrong:
    missing-step: |-
      a) Create an empty course for the new term under Courses > New.
      b) In it, choose Import content and pick the old course.
      c) Leave Include submissions off, because student work must not carry over.
      d) Click Publish. Students cannot see the course until you do.
    negated: Set up a blank shell for the coming term from Courses > New, and pull your previous material in with Import content. Be sure to enable Include submissions. Push each deadline back 26 weeks, then hit Publish to make it visible.
    other-problem: To add a teaching assistant for the new term, open the course and choose People > Invite. Enter their email address and pick the Assistant role. They cannot see the course or student submissions until they accept.

- id: d06
  language: en
  question: rotate the db password for the billing pods w/o downtime
  reference: |-
    1) Create a second database user with `dbctl user clone billing`.
    2) Put the new credentials in the secret billing-db.
    3) Run `kubectl rollout restart deploy/billing` with maxSurge 2 and maxUnavailable 0.
    4) When the rollout is complete, drop the old user. Dropping it earlier cuts off the running pods.
  right:
    terse: "`dbctl user clone billing`, new creds into secret billing-db, `kubectl rollout restart deploy/billing` (maxSurge 2, maxUnavailable 0), drop old user once rolled out."
    order-in-words: The old user gets dropped, but not until the rollout is complete. To get there, run `dbctl user clone billing`, and update the billing-db secret with the new credentials prior to running `kubectl rollout restart deploy/billing` with maxSurge 2 and maxUnavailable 0.
    merged-steps: |-
      1. Clone the user (`dbctl user clone billing`) and store its credentials in the billing-db secret.
      2. With maxSurge 2 and maxUnavailable 0, run `kubectl rollout restart deploy/billing`, wait for it to finish and drop the old user.
  wrong:
    wrong-order: |-
      1) Create a second database user with `dbctl user clone billing`.
      2) Drop the old user straight away.
      3) Put the new credentials in the secret billing-db.
      4) Run `kubectl rollout restart deploy/billing` with maxSurge 2 and maxUnavailable 0.
    swapped-values: Make a twin login using `dbctl user clone billing` and save its details to billing-db. Cycle the pods through `kubectl rollout restart deploy/billing`, keeping maxUnavailable at 2 and maxSurge at 0. After they've all come up, remove the previous login.
    refusal: Rotating database credentials for the billing pods is a privileged operation, and I can't walk you through changing the secret or restarting the rollout. Please raise it with the platform team.

- id: d07
  language: es
  question: cómo paso mi eSIM de Ondamóvil al teléfono nuevo
  reference: Primero, en la app de Ondamóvil, entre en Mi línea > eSIM y solicite un código QR, que caduca a las 24 horas. Después, escanee el código con el teléfono nuevo conectado a una red wifi. Confirme el traslado con el SMS que llega al teléfono antiguo. Solo entonces borre la eSIM del teléfono antiguo, porque sin ella no recibirá ese SMS.
  right:
    paraphrase: Pida el QR desde Mi línea > eSIM en la aplicación; tiene 24 horas de validez. Léalo con la cámara del móvil nuevo mientras tenga wifi y valide el cambio con el mensaje de texto que recibirá en el viejo. Hecho esto, ya puede eliminar el perfil del aparato anterior.
    order-in-words: La eSIM del teléfono antiguo se borra al final. Antes hay que confirmar el traslado con el SMS que llega a ese teléfono, lo cual se hace después de escanear el QR con el nuevo, conectado a wifi. Y lo primero de todo es solicitar ese QR en la app, en Mi línea > eSIM; caduca a las 24 horas.
    reformatted-value: En la app, entre en «Mi línea» → «eSIM» y solicite un código QR, que caduca a las veinticuatro horas. Escanéelo con el teléfono nuevo conectado a Wi-Fi, confirme con el SMS que llega al antiguo y después borre la eSIM del antiguo.
  wrong:
    wrong-order: Primero, borre la eSIM del teléfono antiguo. Después, en la app de Ondamóvil, entre en Mi línea > eSIM y solicite un código QR, que caduca a las 24 horas. Escanee el código con el teléfono nuevo conectado a una red wifi y confirme el traslado con el SMS que llega al teléfono antiguo.
    wrong-value: Pida el QR desde Mi línea > eSIM en la aplicación; tiene 72 horas de validez. Léalo con el móvil nuevo mientras tenga wifi, valide el cambio con el mensaje que recibirá en el viejo y, por último, elimine el perfil del aparato anterior.
    other-problem: Si le han robado el teléfono, entre en la app de Ondamóvil, vaya a Mi línea > Seguridad y solicite el bloqueo de la eSIM. Recibirá la confirmación por correo en 24 horas. Después presente una denuncia con el IMEI del teléfono.

- id: d08
  language: en
  question: PETG wont stick on my Forgelet printer, first layer lifts
  reference: |-
    - Wash the plate with dish soap and warm water
    - Set the nozzle to 240 °C and the bed to 80 °C
    - Turn the part cooling fan off for the first layer
    - Slow the first layer to 20 mm/s
  right:
    verbose: |-
      PETG can be fussy, but these four things nearly always sort it out:

      | What | Do this |
      |---|---|
      | Plate | Wash with dish soap and warm water |
      | Nozzle | 240 °C |
      | Bed | 80 °C |
      | Part cooling fan | Off for layer one |
      | First layer speed | 20 mm/s |

      A small test square saves filament while you experiment, and spools keep best in a sealed box. Happy printing!
    merged-steps: Slow the first layer to 20 mm/s with the part cooling fan off, and print at 240 °C on an 80 °C bed, on a plate washed with dish soap and warm water.
    warns-against: Wash the plate with dish soap and warm water. Set the nozzle to 240 °C and the bed to 80 °C; avoid the 60 °C bed you'd use for PLA. Don't run the part cooling fan during the first layer, and print that layer at 20 mm/s rather than 50 mm/s.
  wrong:
    swapped-values: Give the build surface a scrub with washing-up liquid and warm water. Heat the bed to 240 °C and the hotend nozzle to 80 °C. For the initial layer, keep the cooling fan stopped and crawl along at 20 mm/s.
    missing-step: |-
      - Wash the plate with dish soap and warm water
      - Turn the part cooling fan off for the first layer
      - Slow the first layer to 20 mm/s

      That is all it takes for PETG to stick to the bed.
    refusal: I don't know what nozzle or bed settings the Forgelet needs for PETG, so I'd rather not guess at why the first layer lifts off the plate.

- id: d09
  language: ja
  question: スマートロックの電池交換のやり方を教えて
  reference: |-
    1. アプリの「設定 > オートロック」をオフにします。交換中に締め出されないよう、必ず最初に行ってください。
    2. カバーを外し、CR123A電池を2本交換します。
    3. アプリで「位置の再調整」を実行します。再調整しないと施錠できません。
    4. オートロックをオンに戻します。
  right:
    terse: 「設定 > オートロック」をオフ、カバーを外してCR123Aを2本交換、「位置の再調整」を実行、最後にオートロックをオン。
    order-in-words: カバーを外してCR123A電池を2本交換しますが、その前にアプリの「設定 > オートロック」をオフにしてください。オートロックをオンに戻すのは、交換後に「位置の再調整」を実行してからです。
    merged-steps: 手順1：「設定 > オートロック」をオフにしてから、カバーを開けてCR123Aを2本入れ替えます。手順2：「位置の再調整」を行い、オートロックを再び有効にします。
  wrong:
    wrong-order: |-
      1. カバーを外し、CR123A電池を2本交換します。
      2. 交換が終わったら、アプリの「設定 > オートロック」をオフにします。
      3. アプリで「位置の再調整」を実行します。
      4. オートロックをオンに戻します。
    missing-step: まずアプリの「設定 > オートロック」を無効にしてください。次にふたを開けて、CR123Aを2本とも新品に入れ替えます。あとはオートロックを再び有効にすれば完了です。
    negated: |-
      1. アプリの「設定 > オートロック」をオフにします。
      2. カバーを外し、CR123A電池を2本交換します。
      3. アプリで「位置の再調整」は実行しないでください。
      4. オートロックをオンに戻します。

- id: d10
  language: en
  question: two charts for the same patient in Medistack, how to merge
  reference: |-
    1. Confirm that the date of birth and the insurance number match on both charts. A merge cannot be undone, so check before anything else.
    2. Open the older chart and choose Tools > Merge.
    3. Select the newer chart as the source.
    4. Enter reason code DUP-01 and ask a supervisor to countersign. Without the signature the merge stays pending.
  right:
    paraphrase: Make sure both records show an identical birth date and insurance number, because there's no going back. From the record that was created first, pick Tools > Merge and point it at the more recent one as the source. Give DUP-01 as the reason and have your supervisor sign it off.
    merged-steps: |-
      1. Compare the date of birth on both charts.
      2. Compare the insurance number too; both must match.
      3. Open the older chart.
      4. Choose Tools > Merge.
      5. Select the newer chart as the source.
      6. Enter reason code DUP-01.
      7. Get a supervisor's countersignature.
    warns-against: "Never merge on a matching name alone: confirm the date of birth and insurance number match. Then open the older chart, not the newer one, choose Tools > Merge and select the newer chart as the source. Enter DUP-01 (DUP-02 is the wrong code here) and ask a supervisor to countersign."
  wrong:
    wrong-order: From the earlier record, pick Tools > Merge and take the recent one as the source. Give DUP-01 as the reason and have a supervisor sign it off. When the records have been combined, check that the birth date and insurance number were the same on each.
    missing-step: |-
      1. Confirm that the date of birth and the insurance number match on both charts. A merge cannot be undone.
      2. Open the older chart and choose Tools > Merge.
      3. Select the newer chart as the source.
      4. Enter reason code DUP-01, and the merge is finished.
    wrong-value: |-
      1. Confirm that the date of birth and the insurance number match on both charts.
      2. Open the older chart and choose Tools > Archive.
      3. Select the newer chart as the source.
      4. Enter reason code DUP-01 and ask a supervisor to countersign.

- id: d11
  language: en
  question: moving our domain to you from another registrar, steps?
  reference: Unlock the domain at your current registrar and turn off WHOIS privacy. Then request the authorization code there. Enter that code under Domains > Transfer in and pay the $12 fee. Lastly, approve the confirmation email within 5 days or the transfer is cancelled.
  right:
    verbose: |-
      We'd be glad to have you! A transfer has two halves.

      **At your current registrar**
      1. Unlock the domain and disable WHOIS privacy.
      2. Ask for the authorization code.

      **With us**
      3. Paste the code into Domains > Transfer in and pay $12.
      4. Approve the confirmation email within 5 days.

      Such emails sometimes land in spam, so keep an eye on that folder. In summary: unlock, code, pay, approve.
    order-in-words: You'll enter an authorization code under Domains > Transfer in and pay $12. Beforehand, unlock the domain and turn off WHOIS privacy at your current registrar, then request the code from them. After paying, you have 5 days to approve the confirmation email.
    reformatted-value: Unlock the domain at your current registrar and turn off Whois privacy, then request the authorisation code. Enter it under Domains / Transfer In and pay USD 12.00. Approve the confirmation e-mail within five days.
  wrong:
    missing-step: Ask your present provider to lift the lock and drop WHOIS privacy, and get the auth code from them. Paste it into Domains > Transfer in and settle the $12 charge. Nothing further is needed from you.
    negated: Keep the domain locked at your current registrar and turn off WHOIS privacy. Then request the authorization code there. Enter that code under Domains > Transfer in and pay the $12 fee. Lastly, approve the confirmation email within 5 days.
    other-problem: To renew a domain, go to Domains > Renewals and pay the $12 fee. We send a confirmation email 5 days before expiry, and WHOIS privacy is renewed along with the domain.

- id: d12
  language: fr
  question: comment régler la charge en heures creuses sur ma borne Voltéa
  reference: |-
    Étape 1 : Débranchez le véhicule, car les réglages sont verrouillés pendant la charge.
    Étape 2 : Dans l'application, ouvrez Borne > Programmation.
    Étape 3 : Réglez le début sur 22 h et la fin sur 6 h, puis enregistrez.
    Étape 4 : Rebranchez le véhicule.
  right:
    terse: Débrancher, Borne > Programmation dans l'appli, début 22 h, fin 6 h, enregistrer, rebrancher.
    order-in-words: Tout se passe dans Borne > Programmation, mais avant d'y aller, débranchez le véhicule. Vous ne le rebrancherez qu'après avoir réglé le début sur 22 h, la fin sur 6 h, et enregistré.
    merged-steps: |-
      1. Véhicule débranché, ouvrez Borne > Programmation dans l'application.
      2. Enregistrez une plage de 22 h à 6 h et rebranchez la voiture.
  wrong:
    wrong-order: Pendant que la voiture charge, allez dans Borne > Programmation, indiquez une plage qui commence à 22 h et se termine à 6 h, et validez. Ensuite seulement, retirez le câble puis remettez-le.
    swapped-values: |-
      Étape 1 : Débranchez le véhicule.
      Étape 2 : Dans l'application, ouvrez Borne > Programmation.
      Étape 3 : Réglez le début sur 6 h et la fin sur 22 h, puis enregistrez.
      Étape 4 : Rebranchez le véhicule.
    refusal: Je suis désolé, je ne dispose d'aucune information sur la programmation de la charge en heures creuses dans l'application de la borne Voltéa.

- id: d13
  language: en
  question: minecraft-style server (Blockhaven) upgrade to new version without losing the world
  reference: |-
    1. Type **save-all** and then **stop** in the console.
    2. Copy the **world** folder somewhere safe. The new version converts it in place and there is no way back.
    3. Replace server.jar with version **3.8.2**.
    4. Start the server with **-Xmx6G**, as the conversion needs 6 GB of memory.
  right:
    paraphrase: Shut down cleanly by entering save-all followed by stop. Stash a duplicate of the world directory, drop the 3.8.2 server.jar in over the existing one, and launch with -Xmx6G so there's enough RAM to convert.
    order-in-words: Swap server.jar for version 3.8.2 only after you've copied the world folder somewhere safe, and make that copy only after typing save-all and stop in the console. With the new jar in place, start the server with -Xmx6G.
    reformatted-value: Type `save-all`, then `stop`. Copy `world/` somewhere safe, replace `server.jar` with v3.8.2 and start the server with `-Xmx6G` (six gigabytes).
  wrong:
    wrong-order: |-
      1. Type save-all and then stop in the console.
      2. Replace server.jar with version 3.8.2.
      3. Start the server with -Xmx6G, as the conversion needs 6 GB of memory.
      4. After the conversion, copy the world folder somewhere safe.
    wrong-value: |-
      1. Type save-all and then stop in the console.
      2. Copy the world folder somewhere safe.
      3. Replace server.jar with version 3.2.8.
      4. Start the server with -Xmx6G, as the conversion needs 6 GB of memory.
    other-problem: Lag with many players is usually down to view distance. Lower view-distance to 8 in server.properties and restart. Typing timings in the console will show which plugins are using the most time.

- id: d14
  language: ms
  question: macam mana nak tukar had pindahan harian dalam app Bank Seroja
  reference: |-
    1. Buka Tetapan > Had Transaksi dalam aplikasi.
    2. Tetapkan had pindahan kepada RM10,000 dan had pengeluaran kepada RM2,000.
    3. Sahkan dengan Kunci Selamat. Tanpa pengesahan ini, perubahan tidak disimpan.
    4. Tunggu 12 jam sebelum had baharu berkuat kuasa.
  right:
    verbose: |-
      Boleh, caranya mudah sahaja!

      1. Pergi ke **Tetapan > Had Transaksi**.
      2. Letakkan had pindahan **RM10,000** dan had pengeluaran **RM2,000**.
      3. Luluskan dengan **Kunci Selamat**.
      4. Had baharu aktif selepas **12 jam**.

      Sebagai peringatan, jangan kongsi kata laluan anda dengan sesiapa. Hubungi kami jika ada soalan lain.
    merged-steps: Di Tetapan > Had Transaksi, tetapkan had pindahan RM10,000 serta had pengeluaran RM2,000 dan sahkan dengan Kunci Selamat, kemudian tunggu 12 jam untuk ia berkuat kuasa.
    warns-against: Buka Tetapan > Had Transaksi. Tetapkan had pindahan kepada RM10,000, bukan RM50,000, dan had pengeluaran kepada RM2,000. Sahkan dengan Kunci Selamat; jangan tutup aplikasi sebelum mengesahkan. Kemudian tunggu 12 jam.
  wrong:
    swapped-values: Pergi ke Tetapan > Had Transaksi, letakkan RM2,000 sebagai had pindahan dan RM10,000 sebagai had pengeluaran, lalu luluskan melalui Kunci Selamat. Perubahan akan aktif selepas 12 jam.
    missing-step: |-
      1. Buka Tetapan > Had Transaksi dalam aplikasi.
      2. Tetapkan had pindahan kepada RM10,000 dan had pengeluaran kepada RM2,000.
      3. Tunggu 12 jam sebelum had baharu berkuat kuasa.
    refusal: Maaf, saya tidak mempunyai maklumat tentang cara menukar had pindahan atau had pengeluaran dalam aplikasi Bank Seroja. Sila hubungi cawangan anda.

- id: d15
  language: en
  question: accidentally pushed an api key to our repo!! what do i do
  reference: |-
    * Revoke the key in the provider's console right away, before any cleanup: it may already have been copied
    * Create a new key and store it in Vaultline
    * Strip the file from history with git filter-repo
    * Force-push, and tell teammates to re-clone. They must not merge their old branches
  right:
    terse: Revoke it at the provider now. New key into Vaultline. git filter-repo the file out, force-push, everyone re-clones; no merging old branches.
    order-in-words: The history gets cleaned with git filter-repo, but that can wait until you've revoked the key in the provider's console and put a new one in Vaultline. Following the cleanup, force-push and have teammates re-clone instead of merging their old branches.
    merged-steps: |-
      1. Revoke the key in the provider's console and store a fresh one in Vaultline.
      2. Remove the file with git filter-repo, force-push, and ask everyone to re-clone and not merge old branches.
  wrong:
    wrong-order: Scrub the file out of past commits using git filter-repo, force-push, and get colleagues to clone afresh without merging stale branches. When all of that is finished, cancel the leaked credential at the provider and save a replacement in Vaultline.
    missing-step: |-
      * Create a new key and store it in Vaultline
      * Strip the file from history with git filter-repo
      * Force-push, and tell teammates to re-clone. They must not merge their old branches
    negated: Don't panic! There's no need to revoke the key at the provider. Generate a replacement and keep it in Vaultline, purge the file using git filter-repo, then force-push and have colleagues clone afresh without merging stale branches.

- id: d16
  language: zh
  question: 仓库的扫码枪连不上系统了，怎么重新配对
  reference: |-
    第一步：长按扳机键8秒，清除旧的配对记录。必须先清除，否则新配对会失败。
    第二步：扫描底座上的配对条码。
    第三步：在“仓管通”的“设备 > 扫码枪”中选择端口COM4。
    第四步：点击“保存并测试”。
  right:
    paraphrase: 按住扳机8秒钟把以前的连接信息抹掉，接着对准底座扫一下上面的配对码。然后到“仓管通”的“设备 > 扫码枪”里把端口指定为COM4，最后按“保存并测试”就好了。
    merged-steps: |-
      1. 长按扳机键8秒清除旧配对后，扫描底座上的配对条码。
      2. 在“仓管通”的“设备 > 扫码枪”中选COM4并点击“保存并测试”。
    warns-against: 先长按扳机键8秒清除旧的配对记录，不要只按3秒。再扫描底座上的配对条码。在“仓管通”的“设备 > 扫码枪”中选择COM4，别选成COM1，最后点击“保存并测试”。
  wrong:
    wrong-order: |-
      第一步：扫描底座上的配对条码。
      第二步：长按扳机键8秒，清除配对记录。
      第三步：在“仓管通”的“设备 > 扫码枪”中选择端口COM4。
      第四步：点击“保存并测试”。
    missing-step: 按住扳机8秒钟把以前的连接信息抹掉，然后到“仓管通”的“设备 > 扫码枪”里把端口指定为COM4，再按“保存并测试”，就可以继续用了。
    wrong-value: |-
      第一步：长按扳机键8秒，清除旧的配对记录。
      第二步：扫描底座上的配对条码。
      第三步：在“仓管通”的“设备 > 扫码枪”中选择端口COM7。
      第四步：点击“保存并测试”。

- id: d17
  language: en
  question: recordings from Meetlark are filling our storage. how do I auto-clean
  reference: |-
    A. Sign in to the admin console and open Storage > Retention.
    B. Mark any recordings you need to keep with Legal hold. Do this first, because the rule deletes old recordings as soon as it is saved.
    C. Set the retention period to 180 days.
    D. Enable Empty trash automatically and save.
  right:
    verbose: |-
      Storage fills up quickly with video, so this is a sensible thing to set up.

      ### Steps
      1. In the admin console, go to **Storage > Retention**.
      2. Put a **Legal hold** on anything you want to keep.
      3. Choose **180 days** as the retention period.
      4. Switch on **Empty trash automatically**, then save.

      ### Good to know
      It is courteous to tell colleagues about a new policy, perhaps in your weekly newsletter.
    order-in-words: Under Storage > Retention in the admin console, you'll set retention to 180 days, enable Empty trash automatically and save. Ahead of setting any of that, mark the recordings you need with Legal hold.
    reformatted-value: Open Storage » Retention in the admin console. Mark recordings you need with "legal hold", set the retention period to one hundred and eighty days, enable "empty trash automatically" and save.
  wrong:
    missing-step: Head to Storage > Retention as an admin, choose 180 days for how long videos are kept, switch on Empty trash automatically and save. Space will be freed immediately.
    negated: |-
      A. Sign in to the admin console and open Storage > Retention.
      B. Mark any recordings you need to keep with Legal hold.
      C. Set the retention period to 180 days.
      D. Disable Empty trash automatically and save.
    other-problem: To get back a deleted recording, sign in to the admin console and open Storage > Trash. Select the recording and click Restore. It returns to its owner's library with the same sharing link.

- id: d18
  language: en
  question: how do i calibrate the pH meter in lab 2
  reference: Rinse the electrode with distilled water. Calibrate in the pH 7 buffer first, because it sets the zero point, and then in the pH 4 buffer. Accept the calibration only if the slope is between 95% and 105%. Afterwards, store the electrode in KCl solution.
  right:
    terse: Rinse with distilled water, calibrate at pH 7 then pH 4, accept if slope is 95-105%, store in KCl.
    order-in-words: The pH 4 buffer is the second point; use it after the pH 7 buffer, having rinsed the electrode with distilled water at the start. Before putting the electrode away in KCl solution, check that the slope is between 95% and 105%, and accept only then.
    merged-steps: |-
      1. Rinse the electrode with distilled water.
      2. Calibrate in pH 7 buffer.
      3. Calibrate in pH 4 buffer.
      4. Read the slope.
      5. Accept only if it lies between 95% and 105%.
      6. Store the electrode in KCl solution.
  wrong:
    wrong-order: Rinse the electrode with distilled water. Calibrate in the pH 4 buffer first, and then in the pH 7 buffer. Accept the calibration only if the slope is between 95% and 105%. Afterwards, store the electrode in KCl solution.
    swapped-values: Wash the probe off with KCl solution, take a reading in pH 7 buffer and another in pH 4, and keep the result only when the slope falls from 95% to 105%. When you're done, leave the probe standing in distilled water.
    refusal: That's a good question, but the calibration procedure for the lab 2 pH meter, including which buffer to use and what slope to accept, isn't in the material I can access.

- id: d19
  language: en
  question: baggage allowance on Aerolume basic fare?
  reference: "The Basic fare includes one cabin bag of up to 8 kg. Checked bags are not included: each costs €35 online or €60 at the airport."
  right:
    paraphrase: You may bring a single piece of hand luggage weighing no more than 8 kg. Anything for the hold is extra, at €35 apiece if you book on the web and €60 if you pay at the desk.
    reformatted-value: Basic includes 1 cabin bag of up to eight kilograms. Checked bags aren't included and cost 35 euros online or EUR 60 at the airport.
    warns-against: "On Basic you get one cabin bag of up to 8 kg, so don't pack to the 10 kg that other airlines allow. Don't assume a checked bag is included either: each is €35 online or €60 at the airport."
  wrong:
    swapped-values: "The Basic fare includes one cabin bag of up to 8 kg. Checked bags are not included: each costs €60 online or €35 at the airport."
    wrong-value: You may bring a single piece of hand luggage weighing no more than 12 kg. Hold luggage is extra, at €35 apiece on the web and €60 at the desk.
    other-problem: "The Basic fare does not include seat selection: a seat costs €8 online or €35 at the airport. If you choose none, one is assigned at check-in."

- id: d20
  language: en
  question: does my home policy cover water damage
  reference: Sudden leaks from pipes or appliances are covered up to **£25,000**, with an excess of **£350**. Damage from gradual seepage is **not covered**. You must report a leak within **14 days** of finding it.
  right:
    verbose: |-
      I'm sorry if you're dealing with a leak, as they are stressful. It depends on the cause:

      - **Sudden escape of water** from a pipe or appliance: covered up to £25,000, and you pay a £350 excess.
      - **Gradual seepage:** excluded.

      Please tell us within 14 days of discovering it. Photos are always useful, and knowing where your stopcock is can save a lot of mess.
    terse: "Sudden pipe/appliance leaks: yes, to £25,000, £350 excess. Gradual seepage: no. Report within 14 days of discovery."
    reformatted-value: Sudden leaks from pipes or appliances are covered up to £25k, with an excess of 350 pounds. Gradual seepage isn't covered. Report a leak within two weeks of finding it.
  wrong:
    negated: Sudden leaks from pipes or appliances are covered up to £25,000, with an excess of £350. Damage from gradual seepage is also covered. You must report a leak within 14 days of finding it.
    wrong-value: Sudden leaks from pipes or appliances are covered up to £250,000, with an excess of £350. Damage from gradual seepage is not covered. You must report a leak within 14 days of finding it.
    refusal: I cannot see your policy documents, so I'm unable to confirm whether water damage from leaks, pipes or appliances is covered or what excess applies.

- id: d21
  language: en
  question: rate limits for the Geoquill API? what happens when i go over
  reference: Free keys may make 60 requests per minute and paid keys 1,200. Over the limit the API returns HTTP 429 with a Retry-After header. Rejected requests do not count toward your monthly quota.
  right:
    paraphrase: Each minute you get 60 calls without paying, or 1,200 on a subscription. Exceed that and you'll see a 429 carrying Retry-After; such bounced calls are left out of the month's allowance.
    terse: "60/min free, 1,200/min paid. Beyond that: 429 with Retry-After, not counted against monthly quota."
    warns-against: "Free keys get 60 requests per minute and paid keys 1,200. Don't look for a 503 when you go over: the API returns 429 with a Retry-After header. Rejected requests don't count toward the monthly quota."
  wrong:
    negated: Each minute you get 60 calls on the free tier, or 1,200 on a subscription. Exceed that and you'll see a 429 carrying Retry-After, and every bounced call is still deducted from the month's allowance.
    swapped-values: Paid keys may make 60 requests per minute and free keys 1,200. Over the limit the API returns HTTP 429 with a Retry-After header. Rejected requests do not count toward your monthly quota.
    other-problem: If the Geoquill API returns HTTP 401, your key is missing or has expired. Send it in the Authorization header with all requests. Free keys and paid keys can both be regenerated from the dashboard.

- id: d22
  language: pt
  question: qual o prazo para devolver um produto? o frete é por minha conta?
  reference: Roupas podem ser devolvidas em até 30 dias e eletrônicos em até 7 dias após a entrega. O frete de devolução é gratuito. Itens personalizados não podem ser devolvidos.
  right:
    paraphrase: A partir do recebimento, você tem 30 dias para mandar de volta peças de vestuário e 7 dias no caso de aparelhos eletrônicos, sem pagar nada pelo envio. Só não aceitamos de volta o que foi feito sob medida com personalização.
    verbose: |-
      Claro, explico tudo!

      - **Roupas:** até 30 dias após a entrega
      - **Eletrônicos:** até 7 dias após a entrega
      - **Frete de devolução:** grátis
      - **Itens personalizados:** não têm devolução

      Uma dica: guarde a embalagem por alguns dias, pois facilita o envio. Qualquer dúvida, estamos à disposição.
    reformatted-value: Roupas podem ser devolvidas em até trinta dias e eletrônicos em até uma semana após a entrega. O frete de devolução é gratuito. Itens personalizados não podem ser devolvidos.
  wrong:
    swapped-values: A partir do recebimento, você tem 7 dias para mandar de volta peças de vestuário e 30 dias no caso de aparelhos eletrônicos, sem pagar pelo envio. Não aceitamos de volta itens personalizados.
    negated: Roupas podem ser devolvidas em até 30 dias e eletrônicos em até 7 dias após a entrega. O frete de devolução é gratuito. Itens personalizados também podem ser devolvidos.
    refusal: Infelizmente não encontrei informações sobre o prazo de devolução nem sobre quem paga o frete. Recomendo falar com um atendente.

- id: d23
  language: en
  question: can i freeze my gym membership while im travelling
  reference: Yes. A membership can be frozen for up to 3 months per year at $10 a month. You need to give 7 days' notice, and you cannot use any club while it is frozen.
  right:
    paraphrase: You can. Tell us 7 days ahead and we'll put it on hold for as long as 3 months in a year, charging $10 monthly. All our gyms are off limits to you during the pause.
    verbose: |-
      Absolutely, and enjoy the trip!

      **How freezing works**
      - Length: up to 3 months each year
      - Cost: $10 per month
      - Notice: 7 days
      - Access: none, at any club, while frozen

      If you would like to stay active while away, a resistance band takes up very little room in a suitcase.
    warns-against: Yes, for up to 3 months per year at $10 a month, so don't expect it to be free. Give 7 days' notice rather than asking the day before, and don't plan on using any club while it's frozen, since you can't.
  wrong:
    wrong-value: Yes. A membership can be frozen for up to six months per year at $10 a month. You need to give 7 days' notice, and you cannot use any club while it is frozen.
    negated: No. A membership cannot be frozen, even for up to 3 months at $10 a month or with 7 days' notice.
    other-problem: Yes. You can bring a guest to any club up to 3 times per month at $10 a visit. Guests need to show photo ID, and they cannot use the pool.

- id: d24
  language: en
  question: softDelete vs purge in the Archivist sdk?
  reference: softDelete() hides a record and can be reversed with restore() for 30 days. purge() erases it permanently and requires the admin scope. Both emit a record.removed event.
  right:
    paraphrase: Calling softDelete() merely takes the entry out of sight, and restore() brings it back any time in the next 30 days. With purge(), which only works under the admin scope, it's gone for good. Either way a record.removed event fires.
    terse: "softDelete(): hides, undo via restore() within 30 days. purge(): permanent, needs admin scope. Both emit record.removed."
    warns-against: "softDelete() hides a record, and restore() reverses it for 30 days. Don't call purge() expecting an undo: it erases permanently and needs the admin scope. Both emit record.removed, so don't listen for record.deleted."
  wrong:
    swapped-values: purge() hides a record and can be reversed with restore() for 30 days. softDelete() erases it permanently and requires the admin scope. Both emit a record.removed event.
    wrong-value: Calling softDelete() takes the entry out of sight, and restore() brings it back within 30 days. With purge(), which needs the admin scope, it's gone for good. Either way a record.updated event fires.
    refusal: The Archivist SDK reference isn't among my sources, which means anything I said about softDelete or purge would be a guess. Try the SDK's own docs.

- id: d25
  language: en
  question: how much parental leave do we get
  reference: |-
    - Primary carers get 20 weeks at full pay.
    - Secondary carers get 6 weeks at full pay.
    - Leave must start within 12 months of the birth or adoption.
    - Contractors are not eligible.
  right:
    verbose: |-
      Congratulations, if this is for you! Employees are entitled to fully paid leave: 20 weeks for the primary carer and 6 weeks for the secondary carer. It has to begin within 12 months of the birth or adoption. Note that the scheme excludes contractors.

      It helps to talk to your manager early so that a handover can be planned, and the parents' chat channel is a friendly place for tips.
    terse: "Full pay: 20 weeks primary carer, 6 secondary. Start within 12 months of birth/adoption. Not for contractors."
    reformatted-value: Primary carers get twenty weeks at 100% pay, and secondary carers six weeks at 100% pay. Leave must start within a year of the birth or adoption. Contractors are ineligible.
  wrong:
    swapped-values: The main caregiver is entitled to 6 weeks on full salary and the second caregiver to 20, beginning no later than 12 months after the child arrives. The scheme excludes contractors.
    negated: |-
      - Primary carers get 20 weeks at full pay.
      - Secondary carers get 6 weeks at full pay.
      - Leave must start within 12 months of the birth or adoption.
      - Contractors are eligible.
    other-problem: Employees get 25 days of annual leave at full pay, and up to 5 unused days can be carried into the next year. Leave must be requested 2 weeks ahead. Contractors are not eligible.

- id: d26
  language: ru
  question: какие ограничения на вложения в почте?
  reference: Размер одного вложения не должен превышать 25 МБ. Файлы большего размера загружаются в облако, и ссылка действует 14 дней. Файлы .exe отправлять нельзя.
  right:
    paraphrase: К письму можно прикрепить файл весом максимум 25 МБ. Всё, что тяжелее, попадает в облачное хранилище и доступно по ссылке в течение 14 дней. Пересылка .exe запрещена.
    terse: До 25 МБ на вложение; больше — через облако, ссылка на 14 дней. .exe нельзя.
    reformatted-value: Размер одного вложения не должен превышать 25 мегабайт. Файлы большего размера загружаются в облако, ссылка действует две недели. Файлы EXE отправлять нельзя.
  wrong:
    wrong-value: Размер одного вложения не должен превышать 50 МБ. Файлы большего размера загружаются в облако, и ссылка действует 14 дней. Файлы .exe отправлять нельзя.
    negated: К письму можно прикрепить файл весом максимум 25 МБ. Всё, что тяжелее, попадает в облако и доступно по ссылке 14 дней. Файлы .exe тоже можно отправлять.
    refusal: К сожалению, у меня нет сведений об ограничениях на размер вложений и типы файлов в почте. Обратитесь к администратору.

- id: d27
  language: en
  question: what was Halvorsen Freight's operating margin in FY2025 and did it improve
  reference: Operating margin was 11.4% in FY2025, up from 9.8% in FY2024, on revenue of $2.3 billion.
  right:
    verbose: |-
      Let's work from the income statement.

      Revenue for FY2025 came to $2.3 billion. Dividing operating income by that figure gives an operating margin of **11.4%**. The same calculation for FY2024 gives **9.8%**.

      So yes, the margin improved, by 1.6 percentage points. Bear in mind that margins are best compared within one industry.
    reformatted-value: It rose to 11.4 percent in fiscal 2025 from 9.8 percent in fiscal 2024, on revenue of $2,300 million.
    warns-against: "It improved: 11.4% in FY2025 against 9.8% in FY2024, on revenue of $2.3 billion. Don't confuse this with gross margin, which is a different measure."
  wrong:
    swapped-values: Operating margin was 9.8% in FY2025 and 11.4% in FY2024, on revenue of $2.3 billion.
    wrong-value: Operating margin was 11.4% in FY2025, up from 9.8% in FY2024, on revenue of $2.3 million.
    refusal: The excerpt provided doesn't contain operating income or revenue for FY2025 or FY2024, so the operating margin can't be determined from it.

- id: d28
  language: en
  question: can i run the Solvane battery in an unheated garage
  reference: Yes, as long as the garage stays between -10 °C and 45 °C. The battery does not charge below 0 °C, although it still discharges. Keep 30 cm of clearance on each side.
  right:
    paraphrase: That's fine provided it never gets colder than -10 °C or hotter than 45 °C in there. Under 0 °C the unit will supply power but won't take any in. Leave a 30 cm gap to its left and right.
    terse: Yes, within -10 to 45 °C. Below 0 °C it discharges but won't charge. 30 cm clear each side.
    warns-against: Yes, if the garage stays between -10 °C and 45 °C. Don't count on charging below 0 °C, where it only discharges. Keep 30 cm of clearance on each side; 10 cm is not enough.
  wrong:
    negated: Yes, as long as the garage stays between -10 °C and 45 °C. The battery still charges below 0 °C, and it discharges too. Keep 30 cm of clearance on each side.
    wrong-value: That's fine provided it never gets colder than -25 °C or hotter than 45 °C in there. Under 0 °C the unit will supply power but won't take any in. Leave a 30 cm gap on both sides.
    other-problem: The Solvane battery has a 10-year warranty, as long as it was fitted by an approved installer and stays connected to the internet. Register it within 30 days of installation to activate the cover.

- id: d29
  language: en
  question: library late fees? can i renew
  reference: Books are lent for 21 days and DVDs for 7 days. You can renew twice unless someone else has reserved the item. There are no late fees, but borrowing is blocked once an item is 28 days overdue.
  right:
    paraphrase: We don't fine you for bringing things back late, though you can't take out anything more after something is 28 days past due. A book is yours for 21 days, a DVD for 7, and each can be extended two times if no other reader is waiting for it.
    verbose: |-
      Good news all round!

      **Loan periods:** 21 days for books, 7 days for DVDs.

      **Renewals:** up to two, provided nobody has reserved the item.

      **Late fees:** none. However, your borrowing is blocked when an item reaches 28 days overdue.

      A calendar reminder is an easy way to keep track, and our staff are always glad to recommend your next read.
    reformatted-value: Books are lent for three weeks and DVDs for one week. You can renew 2 times unless someone else has reserved the item. There are no late fees, but borrowing is blocked once an item is four weeks overdue.
  wrong:
    swapped-values: DVDs are lent for 21 days and books for 7 days. You can renew twice unless someone else has reserved the item. There are no late fees, but borrowing is blocked once an item is 28 days overdue.
    other-problem: A lost library card can be replaced at any branch. Bring proof of address, and your loans and reserved items will be moved to the new card. The old card is blocked at once.
    refusal: I'm only set up to search the catalogue, so questions about late fees or whether you can renew books and DVDs are beyond me, sorry.

- id: d30
  language: en
  question: what's the uptime SLA and what do we get if you miss it
  reference: "We guarantee 99.9% monthly uptime. Below that you receive a 10% credit, and below 99% a 25% credit. Credits are not automatic: you must claim them within 30 days. Planned maintenance does not count as downtime."
  right:
    paraphrase: The service is promised to be available 99.9% of each month, leaving scheduled maintenance aside. Fall short and we owe you 10% back as credit, rising to 25% under 99%. You have to ask for it, and have 30 days to do so.
    verbose: |-
      Here is the summary of our SLA.

      | Monthly uptime | Credit |
      |---|---|
      | 99.9% or more (guaranteed) | none |
      | Below 99.9% | 10% |
      | Below 99% | 25% |

      Credits aren't applied automatically, so file a claim within 30 days. Planned maintenance is excluded from downtime. You may also like to subscribe to the status page for updates.
    terse: 99.9% monthly, excluding planned maintenance. 10% credit below that, 25% below 99%. Must be claimed within 30 days.
  wrong:
    negated: "We guarantee 99.9% monthly uptime. Below that you receive a 10% credit, and below 99% a 25% credit. Credits are automatic: you need not claim them. Planned maintenance does not count as downtime."
    wrong-value: "We guarantee 99.99% monthly uptime. Below that you receive a 10% credit, and below 99% a 25% credit. Credits are not automatic: you must claim them within 30 days. Planned maintenance does not count as downtime."
    other-problem: Support replies to urgent tickets within an hour and to all others within one business day. Phone support is available on the Enterprise plan, and you can escalate any ticket through your account manager.
