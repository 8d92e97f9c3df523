import { Button } from "./button.tsx";
import { Dialog, openDialog } from "./dialog.tsx";

/** Asks before something that cannot be undone and is no command. For a command, use `CommandDialog`. */
export function askFirst(question: { title: string; text: string; verb: string }, then: () => void): void {
  openDialog((close) => {
    const agree = () => {
      close();
      then();
    };
    const footer = (
      <>
        <Button onClick={close}>Cancel</Button>
        <Button kind="danger" onClick={agree}>
          {question.verb}
        </Button>
      </>
    );
    return (
      <Dialog title={question.title} onClose={close} footer={footer}>
        <p>{question.text}</p>
      </Dialog>
    );
  });
}
